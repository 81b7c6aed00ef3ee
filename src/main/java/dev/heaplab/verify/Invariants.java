package dev.heaplab.verify;

import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.BlockOffsetTable;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.IntList;

/** The invariants that can be checked block by block. */
final class Invariants {
  private Invariants() {}

  /** Every entry is exactly what the blocks call for, worked out afresh from the format. */
  static void checkBot(HeapView view) {
    CardTable cards = view.parts().heap().cards();
    BlockOffsetTable bot = view.parts().heap().bot();
    int cardWords = view.parts().heap().layout().cardSize() / Refs.WORD_BYTES;
    long usedCards = view.usedCards();
    view.walk(
        view.cardedSpace(),
        (block, _, sizeBytes) -> {
          long first = cards.indexFrom(block);
          long end = Math.min(usedCards, cards.indexFrom(block + sizeBytes));
          long expected = (cards.startOf(first) - block) / Refs.WORD_BYTES;
          int power = 0;
          for (long card = first; card < end; card++) {
            if (card - first == BlockOffsetTable.cardsSkipped(power)) {
              expected = (long) cardWords + power++;
            }
            if (bot.entry(view.parts().memory(), card) != expected) {
              throw new InvariantViolationException(
                  "the BOT entry of card " + card + " is " + expected, block);
            }
          }
          return true;
        });
  }

  /** Outside marking, young cells are white, and old ones black unless the barrier queued them. */
  static void checkStates(HeapView view) {
    boolean mayBeRemembered = !view.parts().barrierKind().usesCards();
    for (SpaceUsage space : view.spaces()) {
      view.walk(
          space,
          (block, shape, _) -> {
            if (!Shapes.isFree(shape)) {
              CellState state = view.state(block);
              boolean old = state.isBlack() || (mayBeRemembered && state == CellState.OLD_GREY);
              if (view.isOld(block) ? !old : state != CellState.NEW_WHITE) {
                String age = view.isOld(block) ? "an old" : "a young";
                throw new InvariantViolationException(
                    age + " cell is never " + state.apiName(), block);
              }
            }
            return true;
          });
    }
  }

  /** A young collection will find every reference from an old object to a young one. */
  static void checkRemembered(HeapView view) {
    checkGreyObjectsAreQueued(view);
    view.walk(
        view.cardedSpace(),
        (holder, shape, _) -> {
          int slots = view.shapes().slotCount(shape);
          if (slots > 0 && view.isOld(holder)) {
            for (int slot = 0; slot < slots; slot++) {
              long referent = view.referent(holder, slot);
              if (referent != 0 && !view.isOld(referent) && !isRemembered(view, holder, slot)) {
                throw new LostObjectException(
                    LostObject.of(view, holder, slot), "is young and not remembered");
              }
            }
          }
          return true;
        });
  }

  private static boolean isRemembered(HeapView view, long holder, int slot) {
    if (!view.parts().barrierKind().usesCards()) {
      return view.state(holder) == CellState.OLD_GREY;
    }
    CardTable cards = view.parts().heap().cards();
    boolean slotCard = view.isDirty(cards.indexOf(view.slotAddress(holder, slot)));
    if (view.shapes().isReferenceArray(view.shape(holder))) {
      return slotCard;
    }
    // Only the scavenger redirties, and looks at, the card of an instance's field.
    return view.isDirty(cards.indexOf(holder)) || (slotCard && !view.concurrent());
  }

  private static void checkGreyObjectsAreQueued(HeapView view) {
    IntList queued = view.parts().self().grey().stack();
    IntList sorted = new IntList();
    try {
      for (int i = 0; i < queued.size(); i++) {
        sorted.push(queued.get(i));
      }
      sorted.sortUnsigned();
      int[] next = {0};
      view.walk(
          view.cardedSpace(),
          (block, shape, _) -> {
            boolean found = false;
            while (next[0] < sorted.size() && sorted.get(next[0]) == Refs.of(block)) {
              found = true;
              next[0]++;
            }
            if (found != (!Shapes.isFree(shape) && view.state(block) == CellState.OLD_GREY)) {
              throw new InvariantViolationException(
                  "a cell is queued exactly if it is OldGrey", block);
            }
            return true;
          });
    } finally {
      sorted.clear();
    }
  }

  /** After a sweep only marked objects are left, and no two free blocks could be one. */
  static void checkSwept(HeapView view) {
    boolean[] afterFree = {false};
    view.walk(
        view.cardedSpace(),
        (block, shape, sizeBytes) -> {
          boolean free = Shapes.isFree(shape);
          if (!free && !view.isOld(block)) {
            throw new InvariantViolationException("a sweep frees every unmarked object", block);
          }
          // A heap that is larger than the largest free block keeps the seams between them.
          if (free && afterFree[0] && view.cardedSpace().capacityBytes() <= Shapes.MAX_FREE_BYTES) {
            throw new InvariantViolationException("free neighbours coalesce", block);
          }
          afterFree[0] = free;
          return true;
        });
  }
}
