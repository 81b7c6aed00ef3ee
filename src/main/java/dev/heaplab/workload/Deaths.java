package dev.heaplab.workload;

import dev.heaplab.heap.memory.IntList;

/** Handles, soonest death first: a binary heap in the workspace. */
public final class Deaths implements AutoCloseable {
  /** The death's two halves, and the handle. */
  private static final int ENTRY_INTS = 3;

  private final IntList entries = new IntList();
  private final boolean tiesByHandle;
  private int size;

  /** Equal deaths come lowest handle first, or else in an order that is only repeatable. */
  public Deaths(boolean tiesByHandle) {
    this.tiesByHandle = tiesByHandle;
  }

  public void add(long death, int handle) {
    while (entries.size() < (size + 1L) * ENTRY_INTS) {
      entries.push(0);
    }
    int at = size++;
    for (int parent = (at - 1) / 2;
        at > 0 && compare(parent, death, handle) > 0;
        parent = (at - 1) / 2) {
      put(at, death(parent), handle(parent));
      at = parent;
    }
    put(at, death, handle);
  }

  public boolean isDue(long clock) {
    return size > 0 && death(0) <= clock;
  }

  public int removeFirst() {
    int first = handle(0);
    long death = death(--size);
    int handle = handle(size);
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && compare(child + 1, death(child), handle(child)) < 0) {
        child++;
      }
      if (compare(child, death, handle) >= 0) {
        break;
      }
      put(at, death(child), handle(child));
      at = child;
    }
    put(at, death, handle);
    return first;
  }

  private int compare(int at, long death, int handle) {
    long own = death(at);
    return own == death && tiesByHandle
        ? Integer.compare(handle(at), handle)
        : Long.compare(own, death);
  }

  private long death(int at) {
    return (long) entries.get(at * ENTRY_INTS) << Integer.SIZE
        | Integer.toUnsignedLong(entries.get(at * ENTRY_INTS + 1));
  }

  private int handle(int at) {
    return entries.get(at * ENTRY_INTS + 2);
  }

  private void put(int at, long death, int handle) {
    entries.set(at * ENTRY_INTS, (int) (death >>> Integer.SIZE));
    entries.set(at * ENTRY_INTS + 1, (int) death);
    entries.set(at * ENTRY_INTS + 2, handle);
  }

  @Override
  public void close() {
    entries.clear();
  }
}
