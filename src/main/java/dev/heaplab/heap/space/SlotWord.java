package dev.heaplab.heap.space;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;

/** The eight bytes that end with an object's slots. Where it has up to two, they hold them all. */
final class SlotWord {
  static final int SLOTS = Long.BYTES / Refs.BYTES;

  private SlotWord() {}

  /** From the start of an object whose shape is small, and not that of a reference array. */
  static long offset(Shapes shapes, int shape) {
    return shapes.field(0, Shapes.smallSlotCount(shape)) - Long.BYTES;
  }

  /** Picks the slots out of the word, whose rest is the header's. */
  static long mask(int shape) {
    int slots = Shapes.smallSlotCount(shape);
    return slots == 0 ? 0 : slots == 1 ? -1L << Integer.SIZE : -1L;
  }
}
