package dev.heaplab.heap.verify;

import dev.heaplab.heap.object.Refs;
import java.io.Serializable;

/**
 * An object that a collection would free although a slot still refers to it.
 *
 * @param card the card that a card barrier dirties for that slot
 */
public record LostObject(
    long offset,
    String state,
    long holderOffset,
    String holderState,
    int slot,
    long card,
    boolean cardDirty)
    implements Serializable {

  public static LostObject of(HeapView view, long holder, int slot) {
    long object = view.referent(holder, slot);
    boolean array = view.shapes().isReferenceArray(view.shape(holder));
    long card =
        view.parts().heap().cards().indexOf(array ? view.slotAddress(holder, slot) : holder);
    return new LostObject(
        Refs.offsetOf(object),
        view.state(object).apiName(),
        Refs.offsetOf(holder),
        view.state(holder).apiName(),
        slot,
        card,
        view.isDirty(card));
  }

  String describe(String why) {
    return "the %s object at offset %d %s, but slot %d of the %s object at offset %d refers to it; card %d is %s"
        .formatted(
            state,
            offset,
            why,
            slot,
            holderState,
            holderOffset,
            card,
            cardDirty ? "dirty" : "clean");
  }
}
