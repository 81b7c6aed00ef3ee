package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;

/**
 * Small objects with up to two slots often hang from an array in long runs of one shape. A
 * collector can then decode that once, and copy them in a loop of its own (docs/performance.md).
 * Most are <em>leaves</em>, whose slots are all null; the others are <em>holders</em>.
 *
 * @param header what each has
 * @param copyHeader what each copy gets
 * @param wordOffset and {@code mask} are those of the {@link SlotWord}
 */
public record LikeRun(long header, long copyHeader, int sizeBytes, int wordOffset, long mask) {
  /** Whether an object with this header can be in a run. */
  public static boolean takes(Shapes shapes, long header) {
    int shape = Header.shape(header);
    return !Header.isForwarded(header)
        && Shapes.isSmall(shape)
        && Shapes.smallSlotCount(shape) <= SlotWord.SLOTS
        && !shapes.isReferenceArray(shape);
  }

  public static LikeRun of(Shapes shapes, long header, long copyHeader) {
    int shape = Header.shape(header);
    return new LikeRun(
        header,
        copyHeader,
        Shapes.smallSizeBytes(shape),
        (int) SlotWord.offset(shapes, shape),
        SlotWord.mask(shape));
  }

  /** How many of so many objects fit into so much room. */
  public long fitting(long count, long roomBytes) {
    return count * sizeBytes <= roomBytes ? count : roomBytes / sizeBytes;
  }

  /** An object's slots as one word, which is 0 for a leaf. */
  public long slots(NativeMemory.View view, long object) {
    return view.getLong(object, wordOffset) & mask;
  }

  /** Gives the object that a slot refers to a copy with these slots, and forwards it. */
  public void move(NativeMemory.View view, long slot, long object, long copy, long slots) {
    view.putInt(slot, Refs.of(copy));
    view.putInt(object, Header.forwardingMark(Refs.of(copy)));
    // Payloads are never read, so they are not copied. The word may overlap the header.
    view.putLong(copy, wordOffset, slots);
    view.putLong(copy, copyHeader);
  }

  /** Prefetches what the slots in {@code [from, to)} refer to, if that lies side by side. */
  public static void prefetch(NativeMemory memory, Prefetcher prefetcher, long from, long to) {
    long first = from;
    long last = to - Refs.BYTES;
    while (first < last && memory.getInt(first) == Refs.NULL) {
      first += Refs.BYTES;
    }
    while (first < last && memory.getInt(last) == Refs.NULL) {
      last -= Refs.BYTES;
    }
    if (first < last) {
      prefetcher.between(Refs.address(memory.getInt(first)), Refs.address(memory.getInt(last)));
    }
  }
}
