package dev.heaplab.barrier;

import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.Participant;
import dev.heaplab.memory.Memory;
import dev.heaplab.memory.Site;

/** HotSpot's default: every reference store dirties a card, without any filter. */
public final class CardBarrier implements Barrier {
  private final CardTable cards;
  private boolean marking;

  public CardBarrier(Heap heap) {
    cards = heap.cards();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    long card = cards.cardOf(cardAnchor);
    mutator.counters().cardsDirtied++;
    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    if (marking) {
      writeSlow(memory, mutator);
    }
    memory.storeByte(Site.CARD_STORE, card, CardTable.DIRTY);
  }

  private static void writeSlow(Memory memory, Participant mutator) {
    mutator.counters().barrierSlowPaths++;
    // Partner: the cleaner's MARKER_FENCE. Without this, the card can be dirtied, cleaned and
    // scanned before the reference is visible. x86 keeps stores in order, and does not need it.
    if (memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().barrierFences++;
    }
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    marking = phase != MarkingPhase.IDLE;
  }
}
