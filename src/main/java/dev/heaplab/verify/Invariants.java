package dev.heaplab.verify;

import dev.heaplab.heap.BlockOffsetTable;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.IntList;

/** The invariants that can be checked block by block, in one walk. */
final class Invariants implements HeapView.BlockVisitor {
  /** Each moment has the invariants of those before it too. */
  enum Moment {
    ANY_SAFEPOINT,
    BETWEEN_COLLECTIONS,
    AFTER_SWEEP
  }

  private final HeapView view;
  private final Moment moment;
  private final CardTable cards;
  private final long usedCards;
  private final boolean usesCards;
  private final IntList queued = new IntList();
  private int nextQueued;
  private boolean afterFreeBlock;

  private Invariants(HeapView view, Moment moment) {
    this.view = view;
    this.moment = moment;
    cards = view.parts().heap().cards();
    usedCards = view.usedCards();
    usesCards = view.parts().barrierKind().usesCards();
  }

  static void check(HeapView view, Moment moment) {
    Invariants invariants = new Invariants(view, moment);
    try {
      IntList remembered = view.parts().self().grey().stack();
      for (int i = 0; i < remembered.size(); i++) {
        invariants.queued.push(remembered.get(i));
      }
      invariants.queued.sortUnsigned();
      view.spaces().forEach(space -> view.walk(space, invariants));
    } finally {
      invariants.queued.clear();
    }
  }

  @Override
  public boolean visit(long block, int shape, long sizeBytes) {
    checkBotEntries(block, sizeBytes);
    boolean free = Shapes.isFree(shape);
    boolean old = !free && view.isOld(block);
    if (moment != Moment.ANY_SAFEPOINT && !free) {
      checkState(block, old);
      if (old) {
        checkRemembered(block, shape);
      }
    }
    if (moment == Moment.AFTER_SWEEP) {
      require(free || old, "a sweep frees every unmarked object", block);
      // A heap that is larger than the largest free block keeps the seams between them.
      boolean hasSeams = view.cardedSpace().capacityBytes() > Shapes.MAX_FREE_BYTES;
      require(!(free && afterFreeBlock) || hasSeams, "free neighbours coalesce", block);
      afterFreeBlock = free;
    }
    return true;
  }

  /** Every entry is exactly what the blocks call for, worked out afresh from the format. */
  private void checkBotEntries(long block, long sizeBytes) {
    long first = cards.indexFrom(block);
    long end = Math.min(usedCards, cards.indexFrom(block + sizeBytes));
    long expected = (cards.startOf(first) - block) / Refs.WORD_BYTES;
    int power = 0;
    for (long card = first; card < end; card++) {
      if (card - first == BlockOffsetTable.cardsSkipped(power)) {
        expected = (long) view.parts().heap().layout().cardSize() / Refs.WORD_BYTES + power++;
      }
      if (view.parts().heap().bot().entry(view.parts().memory(), card) != expected) {
        throw new InvariantViolationException(
            "the BOT entry of card " + card + " is " + expected, block);
      }
    }
  }

  /** Young cells are white, and old ones black unless the barrier has queued them. */
  private void checkState(long object, boolean old) {
    CellState state = view.state(object);
    if (old ? !state.isBlack() && state != CellState.OLD_GREY : state != CellState.NEW_WHITE) {
      throw new InvariantViolationException(
          (old ? "an old" : "a young") + " cell is never " + state.apiName(), object);
    }
    boolean isQueued = false;
    while (nextQueued < queued.size() && queued.get(nextQueued) == Refs.of(object)) {
      isQueued = true;
      nextQueued++;
    }
    require(
        isQueued == (state == CellState.OLD_GREY),
        "a cell is queued exactly if it is OldGrey",
        object);
  }

  /** A young collection will find every reference from this old object to a young one. */
  private void checkRemembered(long holder, int shape) {
    int slots = view.shapes().slotCount(shape);
    for (int slot = 0; slot < slots; slot++) {
      long referent = view.referent(holder, slot);
      if (referent != 0 && !view.isOld(referent) && !isRemembered(holder, slot)) {
        throw new LostObjectException(
            LostObject.of(view, holder, slot), "is young and not remembered");
      }
    }
  }

  private boolean isRemembered(long holder, int slot) {
    if (!usesCards) {
      return view.state(holder) == CellState.OLD_GREY;
    }
    boolean slotCard = view.isDirty(cards.indexOf(view.slotAddress(holder, slot)));
    if (view.shapes().isReferenceArray(view.shape(holder))) {
      return slotCard;
    }
    // Only the scavenger redirties, and looks at, the card of an instance's field.
    return view.isDirty(cards.indexOf(holder)) || (slotCard && !view.concurrent());
  }

  private static void require(boolean holds, String invariant, long block) {
    if (!holds) {
      throw new InvariantViolationException(invariant, block);
    }
  }
}
