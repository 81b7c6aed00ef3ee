package dev.heaplab.heap.stats;

import dev.heaplab.heap.object.Refs;

/**
 * One space, or one contiguous part of it, at a moment.
 *
 * @param offset where it starts, in bytes from card 0
 * @param usedBytes what cannot be allocated before a collection, fillers and baseline included
 * @param extentBytes how far from its start there are blocks to walk
 */
public record SpaceUsage(
    String name,
    SpaceRole role,
    long offset,
    long capacityBytes,
    long usedBytes,
    long extentBytes) {

  public long start() {
    return Refs.HEAP_START + offset;
  }

  /** The address below which it has blocks. */
  public long top() {
    return start() + extentBytes;
  }

  public boolean continuesIn(SpaceUsage next) {
    return name.equals(next.name) && offset + capacityBytes == next.offset;
  }

  /** This range with the next one of the same space. */
  public SpaceUsage followedBy(SpaceUsage next) {
    long extent = next.extentBytes == 0 ? extentBytes : next.top() - start();
    return new SpaceUsage(
        name, role, offset, capacityBytes + next.capacityBytes, usedBytes + next.usedBytes, extent);
  }
}
