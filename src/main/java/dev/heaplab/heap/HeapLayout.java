package dev.heaplab.heap;

import dev.heaplab.memory.Bitmap;

/**
 * Where everything lies in a heap's one block of memory, and the geometry of its cards.
 *
 * <pre>
 * | null page | objects | card table | BOT | mark bits | forwarding table | mailboxes |
 * </pre>
 *
 * @param heapBytes the space for objects, a multiple of the card size
 */
public record HeapLayout(long heapBytes, int cardSize, boolean compactHeaders) {
  /** The address of card 0. Nothing lies below it, so that no object's ref is null. */
  public static final long START = 4096;

  /** The most mutators in a run, and the most markers. */
  public static final int MAX_THREADS_OF_A_KIND = 64;

  /** A mailbox for each of those, and one for the collector itself. */
  public static final int MAILBOXES = 2 * MAX_THREADS_OF_A_KIND + 1;

  private static final int CACHE_LINE_BYTES = 64;

  /** The position that users see: bytes from card 0. */
  public static long offsetOf(long address) {
    return address - START;
  }

  public long end() {
    return START + heapBytes;
  }

  public int cardShift() {
    return Integer.numberOfTrailingZeros(cardSize);
  }

  public long cardCount() {
    return heapBytes / cardSize;
  }

  public long cardTableBase() {
    return after(START, heapBytes);
  }

  public long botBase() {
    return after(cardTableBase(), cardCount());
  }

  public long markBitsBase() {
    return after(botBase(), cardCount());
  }

  /** An int for each cell of the mark bitmap. */
  public long forwardingBase() {
    return after(markBitsBase(), Bitmap.bytesFor(end()));
  }

  public long mailbox(int index) {
    long first = after(forwardingBase(), Bitmap.bytesFor(end()) / 2);
    return first + index * after(0, GreyQueue.MAILBOX_BYTES);
  }

  public long totalBytes() {
    return mailbox(MAILBOXES);
  }

  private static long after(long base, long sizeBytes) {
    return Refs.alignUp(base + sizeBytes, CACHE_LINE_BYTES);
  }
}
