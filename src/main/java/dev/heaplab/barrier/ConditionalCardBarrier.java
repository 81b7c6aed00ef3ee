package dev.heaplab.barrier;

import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.Participant;
import dev.heaplab.memory.Memory;
import dev.heaplab.memory.Site;

/** HotSpot's {@code UseCondCardMark}: a card that is dirty already is not written again. */
public final class ConditionalCardBarrier implements Barrier {
  private final CardTable cards;
  private boolean marking;

  public ConditionalCardBarrier(Heap heap) {
    cards = heap.cards();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    // Partner: the cleaner's MARKER_FENCE. Without this, the mutator can see a dirty card that is
    // then cleaned and scanned while the reference is still in its store buffer (JDK-8079315).
    if (marking && memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().barrierFences++;
    }
    long cardIndex = cards.indexOf(cardAnchor);
    if (!cards.isDirty(memory, cardIndex)) {
      cards.dirty(memory, cardIndex);
      mutator.counters().cardsDirtied++;
      mutator.counters().barrierSlowPaths++;
    }
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    marking = phase != MarkingPhase.IDLE;
  }
}
