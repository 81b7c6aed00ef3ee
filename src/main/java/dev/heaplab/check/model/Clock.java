package dev.heaplab.check.model;

/** Vector clocks packed into a long: a byte for each thread, counting that thread's events. */
final class Clock {
  static final int MAX_EVENTS = 127;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Clock() {}

  static int get(long clock, int thread) {
    return (int) (clock >>> (8 * thread)) & 0xFF;
  }

  static long tick(long clock, int thread) {
    return clock + (1L << (8 * thread));
  }

  /** The bytewise maximum. Counts stay below 128, so no subtraction borrows from its neighbour. */
  static long join(long a, long b) {
    long whereAIsLarger = ((((a | HIGH_BITS) - b) & HIGH_BITS) >>> 7) * 0xFF;
    return (a & whereAIsLarger) | (b & ~whereAIsLarger);
  }
}
