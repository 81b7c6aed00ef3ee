package dev.heaplab.heap.stats;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;

import dev.heaplab.heap.object.CellState;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A heap's totals since it was made, safe to read from any thread. It also knows how many cells are
 * in each state without a walk: allocations and transitions are counted, and the collector corrects
 * for the dead.
 */
public final class Ledger {
  private final Counters totals = new Counters();
  private final long[] corrections = new long[CellState.ALL.size()];

  /** Takes over counts, from their own thread or with the world stopped. */
  public synchronized void absorb(Counters counters) {
    counters.moveTo(totals);
  }

  public synchronized Counters totals() {
    return totals.copy();
  }

  /** Never negative, although a thread may report a transition before another reports its cause. */
  public synchronized long population(CellState state) {
    return Math.max(0, counted(state) + corrections[state.code()]);
  }

  /** The population of each state, by its name. */
  public synchronized Map<String, Long> populations() {
    Map<String, Long> byName = new LinkedHashMap<>();
    CellState.ALL.forEach(state -> byName.put(state.apiName(), population(state)));
    return byName;
  }

  /** Says how many cells are in a state, once every thread's counts have been absorbed. */
  public synchronized void setPopulation(CellState state, long count) {
    corrections[state.code()] = count - counted(state);
  }

  private long counted(CellState state) {
    long count = state == CellState.NEW_WHITE ? totals.get(ALLOCATED_OBJECTS) : 0;
    for (CellState other : CellState.ALL) {
      count += totals.transitions(other, state) - totals.transitions(state, other);
    }
    return count;
  }
}
