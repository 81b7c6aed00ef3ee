package dev.heaplab.plan.parallel.copying;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

/** One worker's buffer in one destination. Its size is fixed, and each pause starts without one. */
final class Plab {
  private final Destination destination;
  private long start;
  private long cursor;
  private long limit;
  private boolean exhausted;

  Plab(Destination destination) {
    this.destination = destination;
  }

  long allocate(long sizeBytes) {
    long copy = cursor;
    if (copy + sizeBytes > limit) {
      return allocateSlow(sizeBytes);
    }
    cursor = copy + sizeBytes;
    return copy;
  }

  private long allocateSlow(long sizeBytes) {
    if (exhausted) {
      return NO_ROOM;
    }
    if (sizeBytes > destination.plabBytes / 2) {
      long copy = destination.take(sizeBytes);
      // To-space is still tried for smaller objects.
      exhausted = copy == NO_ROOM && destination.isOld;
      return copy;
    }
    retire();
    start = destination.take(destination.plabBytes);
    exhausted = start == NO_ROOM;
    if (!exhausted) {
      cursor = start + sizeBytes;
      limit = start + destination.plabBytes - destination.reserveBytes;
    }
    return start;
  }

  /** Takes back the last allocation. */
  void undo(long copy, long sizeBytes) {
    if (copy >= start && copy + sizeBytes == cursor) {
      cursor = copy;
    } else {
      destination.waste(copy, copy + sizeBytes);
    }
  }

  /** Whether the destination has refused it a buffer. */
  boolean isExhausted() {
    return exhausted;
  }

  void retire() {
    if (start != NO_ROOM) {
      destination.waste(cursor, start + destination.plabBytes);
    }
    start = NO_ROOM;
    cursor = NO_ROOM;
    limit = NO_ROOM;
  }
}
