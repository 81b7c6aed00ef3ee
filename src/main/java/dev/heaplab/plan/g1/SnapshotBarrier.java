package dev.heaplab.plan.g1;

import static dev.heaplab.heap.stats.Counter.BARRIER_FENCES;
import static dev.heaplab.heap.stats.Counter.BARRIER_SLOW_PATHS;
import static dev.heaplab.heap.stats.Counter.CARDS_DIRTIED;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Refs;

/**
 * G1's pair of barriers. Before a store, while marking, the overwritten reference is logged. After
 * a store from an old region into another region, the slot's card is dirtied and logged.
 */
public final class SnapshotBarrier implements Barrier {
  private final CardTable cards;
  private final RegionGrid regions;
  private boolean marking;

  public SnapshotBarrier(HeapTables heap) {
    cards = heap.cards();
    regions = heap.regions();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    if (marking) {
      // No fence: the flag changes only in pauses, and remark waits for every log.
      revive(mutator, memory.loadInt(Site.REFERENCE_LOAD, slot));
    }
    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    if (value != Refs.NULL
        && !regions.sameRegion(slot, Refs.address(value))
        && !cards.isYoung(memory, cards.indexOf(slot))) {
      writeSlow(memory, mutator, cards.indexOf(slot));
    }
  }

  private void writeSlow(Memory memory, Participant mutator, long card) {
    mutator.counters().increment(BARRIER_SLOW_PATHS);
    // Partner: the refiner's MARKER_FENCE. Without this, the mutator can see the card still dirty
    // and skip it, while the refiner cleans it and reads the slot's old value (JDK-8014555).
    if (memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().increment(BARRIER_FENCES);
    }
    if (logCard(cards, memory, mutator, card)) {
      mutator.counters().increment(CARDS_DIRTIED);
    }
  }

  /** Dirties and logs a card, unless it is dirty already. */
  public static boolean logCard(CardTable cards, Memory memory, Participant mutator, long card) {
    if (cards.isDirty(memory, card)) {
      return false;
    }
    cards.dirty(memory, card);
    mutator.cardLog().stack().push((int) card);
    return true;
  }

  /**
   * A mutator's grey queue is its snapshot log. Its entries are grey only once they are claimed.
   */
  @Override
  public void revive(Participant mutator, int object) {
    if (marking && object != Refs.NULL) {
      mutator.counters().increment(G1Counters.SNAPSHOT_ENTRIES);
      mutator.grey().stack().push(object);
    }
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    marking = phase != MarkingPhase.IDLE;
  }
}
