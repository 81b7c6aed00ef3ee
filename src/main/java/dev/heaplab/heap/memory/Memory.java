package dev.heaplab.heap.memory;

/**
 * Memory that other threads may be using, as one thread sees it. Addresses are byte offsets,
 * threads that race on a location access it at one width, and the site decides the ordering.
 */
public interface Memory {
  byte loadByte(Site site, long address);

  void storeByte(Site site, long address, byte value);

  int loadInt(Site site, long address);

  void storeInt(Site site, long address, int value);

  /**
   * A strong compare-and-swap that returns the value it found. Failure is a load at {@code
   * failure}.
   */
  int compareAndExchange(Site success, Site failure, long address, int expected, int value);

  /** Executes the site's fence, and says whether there was one to execute. */
  boolean fence(Site site);

  /** Copies whole words between ranges that do not overlap, with no ordering. */
  default void copyWords(long from, long to, long lengthBytes) {
    for (long offset = 0; offset < lengthBytes; offset += Integer.BYTES) {
      storeInt(Site.COPY_STORE, to + offset, loadInt(Site.COPY_LOAD, from + offset));
    }
  }

  /**
   * The first address in {@code [from, to)} whose byte is not {@code 0xFF}, or {@code to}. Threads
   * that race run this very loop, as the checker does. Only plain memory reads more at a time.
   */
  default long skipOnes(Site site, long from, long to) {
    long address = from;
    while (address < to && loadByte(site, address) == (byte) 0xFF) {
      address++;
    }
    return address;
  }
}
