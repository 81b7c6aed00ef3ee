package dev.heaplab.heap.barrier;

import static dev.heaplab.heap.stats.Counter.BARRIER_FENCES;
import static dev.heaplab.heap.stats.Counter.BARRIER_SLOW_PATHS;
import static dev.heaplab.heap.stats.Counter.CARDS_DIRTIED;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.stats.Counter;
import java.util.List;

/** HotSpot's default: every reference store dirties a card, without any filter. */
public final class CardBarrier implements Barrier {
  /** Copied from the table, which would be one more load away on every store. */
  private final long biasedBase;

  private final int cardShift;
  private boolean marking;

  public CardBarrier(HeapTables heap) {
    biasedBase = heap.cards().cardOf(0);
    cardShift = heap.cards().shift();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    long card = biasedBase + (cardAnchor >> cardShift);

    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    if (marking) {
      writeSlow(memory, mutator);
    }
    memory.storeByte(Site.CARD_STORE, card, CardTable.DIRTY);
  }

  private static void writeSlow(Memory memory, Participant mutator) {
    mutator.counters().increment(BARRIER_SLOW_PATHS);
    // Partner: the cleaner's MARKER_FENCE. Without this, the card can be dirtied, cleaned and
    // scanned before the reference is visible. x86 keeps stores in order, and does not need it.
    if (memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().increment(BARRIER_FENCES);
    }
  }

  @Override
  public List<Counter> countedWithEachStore() {
    return List.of(CARDS_DIRTIED);
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    marking = phase != MarkingPhase.IDLE;
  }
}
