package dev.heaplab.plan.serial;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;

/** The runs of leaves among the copies in one space, which a scan of those need not read. */
final class CopiedLeaves {
  /** So few stay on the Java heap, and a scavenge borrows no memory that could be refused. */
  private static final int MOST_BOUNDS = 1 << 15;

  /** The start and the end of each run, in order. */
  private final IntList bounds = new IntList(MOST_BOUNDS);

  private int next;

  /** Returns false if there are too many. The scan then meets these leaves one by one. */
  boolean add(long start, long end) {
    int last = bounds.size() - 1;
    if (last > next && bounds.get(last) == Refs.of(start)) {
      bounds.set(last, Refs.of(end));
    } else if (bounds.size() < MOST_BOUNDS) {
      bounds.push(Refs.of(start));
      bounds.push(Refs.of(end));
    } else {
      return false;
    }
    return true;
  }

  /** Where the next run starts, or else the top. */
  long nextStart(long top) {
    return next < bounds.size() ? Refs.address(bounds.get(next)) : top;
  }

  /** The end of the run that starts at an address, which is then forgotten; or the address. */
  long skip(long address) {
    if (next == bounds.size() || bounds.get(next) != Refs.of(address)) {
      return address;
    }
    long end = Refs.address(bounds.get(next + 1));
    next += 2;
    if (next == bounds.size()) {
      bounds.clear();
      next = 0;
    }
    return end;
  }
}
