package dev.heaplab.plan.shared;

import dev.heaplab.hotspot.ergonomics.HeapSizes;

/**
 * The committed sizes, in bytes, that a heap or a generation may have, and the one it starts at.
 */
public record Extent(long minBytes, long initialBytes, long maxBytes) {
  public static Extent fixed(long bytes) {
    return new Extent(bytes, bytes, bytes);
  }

  public static Extent of(HeapSizes heap) {
    return new Extent(heap.minBytes(), heap.initialBytes(), heap.maxBytes());
  }

  public boolean isFixed() {
    return minBytes == maxBytes;
  }
}
