package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;

/**
 * The holes that a sweep left, in address order. Each is used up from its start, and what remains
 * of it, from its cursor to its end, is free.
 */
final class FreeExtents {
  private static final int FIELDS = 3;

  private final IntList refs = new IntList();

  void add(long start, long end) {
    refs.push(Refs.of(start));
    refs.push(Refs.of(start));
    refs.push(Refs.of(end));
  }

  int count() {
    return refs.size() / FIELDS;
  }

  long start(int index) {
    return Refs.address(refs.get(index * FIELDS));
  }

  long cursor(int index) {
    return Refs.address(refs.get(index * FIELDS + 1));
  }

  long end(int index) {
    return Refs.address(refs.get(index * FIELDS + 2));
  }

  void setCursor(int index, long cursor) {
    refs.set(index * FIELDS + 1, Refs.of(cursor));
  }

  void clear() {
    refs.clear();
  }
}
