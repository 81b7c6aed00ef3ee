package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.Refs;

/** One mark bit for each word, as threads that race use them. */
public final class MarkBits {
  private static final int CELL_SPAN_SHIFT = 8;

  private final long base;

  MarkBits(HeapLayout layout) {
    base = layout.base(SideTable.MARK_BITS);
  }

  /** The same bits for use with the world stopped. */
  public Bitmap asBitmap(NativeMemory memory) {
    return new Bitmap(memory, base);
  }

  /** The address of the 32-bit cell that holds an object's bit. */
  public long cell(long object) {
    return base + (object >>> CELL_SPAN_SHIFT) * Integer.BYTES;
  }

  /** The object's bit in its cell. */
  public static int bit(long object) {
    return 1 << Refs.of(object);
  }

  public boolean isMarked(Memory memory, long object) {
    return (memory.loadInt(Site.MARK_LOAD, cell(object)) & bit(object)) != 0;
  }

  /**
   * Sets an object's bit, and says whether this call did so. With a load and a store in place of
   * the exchange, two markers could both win, or one could erase a neighbour's bit.
   */
  public boolean tryMark(Memory memory, long object) {
    long cell = cell(object);
    int bit = bit(object);
    int seen = memory.loadInt(Site.MARK_LOAD, cell);
    while ((seen & bit) == 0) {
      int found =
          memory.compareAndExchange(Site.MARK_CAS, Site.MARK_CAS_FAILURE, cell, seen, seen | bit);
      if (found == seen) {
        return true;
      }
      seen = found;
    }
    return false;
  }
}
