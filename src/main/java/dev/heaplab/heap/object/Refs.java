package dev.heaplab.heap.object;

/** Compressed references: an address in 8-byte words, as an unsigned int. */
public final class Refs {
  public static final int NULL = 0;

  /** The size of a slot. */
  public static final int BYTES = 4;

  /** The size of a word, to which every block is aligned. */
  public static final int WORD_BYTES = 8;

  /** The address of card 0. Nothing lies below it, so that no object's ref is null. */
  public static final long HEAP_START = 4096;

  private static final int SHIFT = 3;

  private Refs() {}

  public static long address(int ref) {
    return Integer.toUnsignedLong(ref) << SHIFT;
  }

  public static int of(long address) {
    return (int) (address >>> SHIFT);
  }

  /** The position that users see: bytes from card 0. */
  public static long offsetOf(long address) {
    return address - HEAP_START;
  }

  /** Rounds up to a power of two. */
  public static long alignUp(long bytes, long alignment) {
    return (bytes + alignment - 1) & -alignment;
  }
}
