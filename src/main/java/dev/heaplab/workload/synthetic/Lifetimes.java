package dev.heaplab.workload.synthetic;

import dev.heaplab.memory.IntList;
import dev.heaplab.workload.Handles;

/** Keeps objects rooted until a clock reaches the time of their death. */
final class Lifetimes implements AutoCloseable {
  private static final int ENTRY_INTS = 3;

  private final Handles handles;

  /** A binary heap by death and then handle. An entry is the death's two halves, and the handle. */
  private final IntList entries = new IntList();

  private int size;

  Lifetimes(Handles handles) {
    this.handles = handles;
  }

  void keepUntil(long death, int object) {
    int handle = handles.add(object);
    while (entries.size() < (size + 1L) * ENTRY_INTS) {
      entries.push(0);
    }
    int at = size++;
    for (int parent = (at - 1) / 2;
        at > 0 && !isBefore(parent, death, handle);
        parent = (at - 1) / 2) {
      put(at, death(parent), handle(parent));
      at = parent;
    }
    put(at, death, handle);
  }

  void advanceTo(long now) {
    while (size > 0 && death(0) <= now) {
      handles.release(handle(0));
      removeFirst();
    }
  }

  private void removeFirst() {
    long death = death(--size);
    int handle = handle(size);
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && isBefore(child + 1, death(child), handle(child))) {
        child++;
      }
      if (!isBefore(child, death, handle)) {
        break;
      }
      put(at, death(child), handle(child));
      at = child;
    }
    put(at, death, handle);
  }

  private boolean isBefore(int at, long death, int handle) {
    long own = death(at);
    return own < death || (own == death && handle(at) < handle);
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

  /** The objects stay rooted. */
  @Override
  public void close() {
    entries.clear();
  }
}
