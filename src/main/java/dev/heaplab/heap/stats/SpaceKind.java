package dev.heaplab.heap.stats;

import dev.heaplab.heap.object.Refs;

/** A space that a plan declares. */
public record SpaceKind(String name, SpaceRole role, String help) {
  public SpaceUsage usage(long start, long capacityBytes, long usedBytes, long extentBytes) {
    return new SpaceUsage(name, role, Refs.offsetOf(start), capacityBytes, usedBytes, extentBytes);
  }
}
