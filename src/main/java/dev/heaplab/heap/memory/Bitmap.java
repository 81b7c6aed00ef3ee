package dev.heaplab.heap.memory;

/**
 * One bit for each 8-byte word of a heap, for one thread at a time. Arguments are heap addresses.
 */
public final class Bitmap {
  /** The heap bytes that one 64-bit cell of the bitmap covers. */
  public static final int CELL_SPAN_BYTES = Long.SIZE * Long.BYTES;

  private static final int CELL_SPAN_SHIFT = Integer.numberOfTrailingZeros(CELL_SPAN_BYTES);

  private final NativeMemory memory;
  private final long base;

  /** The bit for address 0 is at {@code base} in {@code memory}. */
  public Bitmap(NativeMemory memory, long base) {
    this.memory = memory;
    this.base = base;
  }

  /** The size of a bitmap for the addresses below {@code end}, and {@code end} itself. */
  public static long bytesFor(long end) {
    return (end / CELL_SPAN_BYTES + 1) * Long.BYTES;
  }

  private long cell(long address) {
    return base + (address >>> CELL_SPAN_SHIFT) * Long.BYTES;
  }

  /** Java masks a shift count to six bits, which leaves the word's position in its cell. */
  private static long bit(long address) {
    return 1L << (address >>> 3);
  }

  public boolean get(long address) {
    return (memory.getLong(cell(address)) & bit(address)) != 0;
  }

  public void set(long address) {
    memory.putLong(cell(address), memory.getLong(cell(address)) | bit(address));
  }

  /** Sets the bits of a range that is not empty. */
  public void setRange(long from, long to) {
    long last = cell(to - Long.BYTES);
    long mask = -bit(from);
    for (long cell = cell(from); cell < last; cell += Long.BYTES) {
      memory.putLong(cell, memory.getLong(cell) | mask);
      mask = -1L;
    }
    memory.putLong(last, memory.getLong(last) | (mask & (bit(to - Long.BYTES) * 2 - 1)));
  }

  /** Clears every cell that overlaps the range. */
  public void clearCells(long from, long to) {
    memory.fill(cell(from), cell(to) + Long.BYTES, (byte) 0);
  }

  /** The first address in {@code [from, to)} whose bit is set, or {@code to}. */
  public long nextSet(long from, long to) {
    return next(from, to, 0);
  }

  /** The first address in {@code [from, to)} whose bit is clear, or {@code to}. */
  public long nextClear(long from, long to) {
    return next(from, to, -1L);
  }

  private long next(long from, long to, long invert) {
    long mask = -bit(from);
    for (long span = from & -CELL_SPAN_BYTES; span < to; span += CELL_SPAN_BYTES) {
      long bits = (memory.getLong(cell(span)) ^ invert) & mask;
      if (bits != 0) {
        return Math.min(to, span + (long) Long.numberOfTrailingZeros(bits) * Long.BYTES);
      }
      mask = -1L;
    }
    return to;
  }

  /** The number of set bits in the address's cell. */
  public int countInCell(long address) {
    return Long.bitCount(memory.getLong(cell(address)));
  }

  /** The bytes of {@code [from, to)} whose bits are set. */
  public long setBytes(long from, long to) {
    long words = (long) countBelowInCell(to) - countBelowInCell(from);
    for (long cell = cell(from); cell < cell(to); cell += Long.BYTES) {
      words += Long.bitCount(memory.getLong(cell));
    }
    return words * Long.BYTES;
  }

  /** The number of set bits below the address in its cell. */
  public int countBelowInCell(long address) {
    return Long.bitCount(memory.getLong(cell(address)) & (bit(address) - 1));
  }
}
