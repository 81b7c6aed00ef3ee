package dev.heaplab.heap.stats;

/**
 * The holes that a sweep left.
 *
 * @param fragmentation the share of the free bytes that lie outside the largest block
 */
public record FreeSpace(long bytes, long blocks, long largestBlockBytes, double fragmentation) {
  public static FreeSpace of(long bytes, long blocks, long largestBlockBytes) {
    double fragmentation = bytes == 0 ? 0 : 1 - (double) largestBlockBytes / bytes;
    return new FreeSpace(bytes, blocks, largestBlockBytes, fragmentation);
  }
}
