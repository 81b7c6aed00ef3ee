package dev.heaplab.heap.barrier;

import static dev.heaplab.heap.stats.Counter.BARRIER_FENCES;
import static dev.heaplab.heap.stats.Counter.BARRIER_SLOW_PATHS;
import static dev.heaplab.heap.stats.Counter.CARDS_DIRTIED;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;

/** HotSpot's {@code UseCondCardMark}: a card that is dirty already is not written again. */
public final class ConditionalCardBarrier implements Barrier {
  private final CardTable cards;
  private boolean marking;

  public ConditionalCardBarrier(HeapTables heap) {
    cards = heap.cards();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    // Partner: the cleaner's MARKER_FENCE. Without this, the mutator can see a dirty card that is
    // then cleaned and scanned while the reference is still in its store buffer (JDK-8079315).
    if (marking && memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().increment(BARRIER_FENCES);
    }
    long cardIndex = cards.indexOf(cardAnchor);
    if (!cards.isDirty(memory, cardIndex)) {
      cards.dirty(memory, cardIndex);
      mutator.counters().increment(CARDS_DIRTIED);
      mutator.counters().increment(BARRIER_SLOW_PATHS);
    }
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    marking = phase != MarkingPhase.IDLE;
  }
}
