package dev.heaplab.heap.object;

/**
 * Where slots lie in an object. It is a record so that the JIT folds a constant one into addresses.
 */
public record SlotLayout(int instanceHeaderBytes) {
  public static SlotLayout of(boolean compactHeaders) {
    return new SlotLayout(compactHeaders ? 8 : 12);
  }

  public long field(long instance, int index) {
    return instance + instanceHeaderBytes + (long) index * Refs.BYTES;
  }

  /** An array's length takes as much room as a slot. */
  public long element(long array, int index) {
    return field(array + Refs.BYTES, index);
  }

  /** The address after the last slot, for a shape that {@link Shapes#isSmall} and has slots. */
  public long smallSlotsEnd(long object, int shape) {
    return field(object, Shapes.smallSlotCount(shape) + Shapes.smallArrayBit(shape));
  }
}
