package dev.heaplab.heap.metadata;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;

/** Divides a heap into equal regions, of 2^{@code shift} bytes each. */
public record RegionGrid(int shift) {
  /** One region that is larger than any heap. */
  public static final RegionGrid UNDIVIDED = of(Shapes.MAX_OBJECT_BYTES);

  public static RegionGrid of(long regionBytes) {
    return new RegionGrid(Long.numberOfTrailingZeros(regionBytes));
  }

  public long regionBytes() {
    return 1L << shift;
  }

  public int indexOf(long address) {
    return (int) (Refs.offsetOf(address) >> shift);
  }

  public long startOf(int index) {
    return Refs.HEAP_START + ((long) index << shift);
  }

  public boolean sameRegion(long address, long other) {
    return (Refs.offsetOf(address) ^ Refs.offsetOf(other)) >> shift == 0;
  }
}
