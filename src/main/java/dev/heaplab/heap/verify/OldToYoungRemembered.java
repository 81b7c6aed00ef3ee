package dev.heaplab.heap.verify;

import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.stats.SpaceUsage;

/**
 * A young collection will find every reference from an old object to a young one.
 *
 * @param scansFieldCards whether the collector looks at the card of an instance's field, and not
 *     only at the card of its start, which is the one that the barrier dirties
 */
public record OldToYoungRemembered(HeapView view, boolean scansFieldCards) implements Invariant {
  @Override
  public void check(SpaceUsage space, long block, int shape, long sizeBytes) {
    int slots = view.shapes().slotCount(shape);
    if (slots == 0 || !view.isOld(space, block)) {
      return;
    }
    for (int slot = 0; slot < slots; slot++) {
      long referent = view.referent(block, slot);
      if (referent != 0 && !view.isOld(referent) && !isRemembered(block, slot)) {
        throw new LostObjectException(
            LostObject.of(view, block, slot), "is young and not remembered");
      }
    }
  }

  private boolean isRemembered(long holder, int slot) {
    if (!view.parts().barrierKind().usesCards()) {
      return view.state(holder) == CellState.OLD_GREY;
    }
    CardTable cards = view.parts().heap().cards();
    boolean slotCard = view.isDirty(cards.indexOf(view.slotAddress(holder, slot)));
    if (view.shapes().isReferenceArray(view.shape(holder))) {
      return slotCard;
    }
    return view.isDirty(cards.indexOf(holder)) || (slotCard && scansFieldCards);
  }
}
