package dev.heaplab.plan.shared;

/**
 * How much free memory a heap keeps committed after a collection that has seen all of it.
 *
 * @param minFreeRatio {@code MinHeapFreeRatio}, in percent
 * @param maxFreeRatio {@code MaxHeapFreeRatio}, in percent
 */
public record Resizing(int minFreeRatio, int maxFreeRatio) {
  public static final Resizing USUAL = new Resizing(40, 70);

  /** The least capacity for so much data. In doubles, as HotSpot: 1 - 0.7 is above 0.3. */
  public long leastCapacity(long usedBytes) {
    return (long) ((double) usedBytes / (1 - minFreeRatio / 100.0));
  }

  public long mostCapacity(long usedBytes) {
    return maxFreeRatio == 100
        ? Long.MAX_VALUE
        : (long) ((double) usedBytes / (1 - maxFreeRatio / 100.0));
  }
}
