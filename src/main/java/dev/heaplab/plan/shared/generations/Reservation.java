package dev.heaplab.plan.shared.generations;

import dev.heaplab.heap.metadata.CommittedMemory;
import dev.heaplab.plan.shared.Extent;

/** A generation's addresses, of which the lowest are committed. */
public final class Reservation {
  private final CommittedMemory committed;
  private final long start;
  private final Extent extent;
  private long committedBytes;

  Reservation(CommittedMemory committed, long start, Extent extent) {
    this.committed = committed;
    this.start = start;
    this.extent = extent;
    resize(extent.initialBytes());
  }

  public long start() {
    return start;
  }

  public Extent extent() {
    return extent;
  }

  public long committedBytes() {
    return committedBytes;
  }

  public void resize(long bytes) {
    if (bytes > committedBytes) {
      committed.commit(start + committedBytes, start + bytes);
    } else if (bytes < committedBytes) {
      committed.uncommit(start + bytes, start + committedBytes);
    }
    committedBytes = bytes;
  }
}
