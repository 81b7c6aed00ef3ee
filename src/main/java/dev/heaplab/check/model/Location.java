package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One address in a graph. Position 0 of its coherence order is the initial value. */
final class Location {
  final int initialValue;

  /** The stores in coherence order: position p is element p - 1. */
  final List<Event> stores = new ArrayList<>();

  /** Loads and stores, in the order they joined the graph. */
  final List<Event> accesses = new ArrayList<>();

  /** For each thread, the latest point at which any execution so far has it write here, or -1. */
  final int[] lastWrite;

  Location(int initialValue, int threads) {
    this.initialValue = initialValue;
    lastWrite = new int[threads];
    Arrays.fill(lastWrite, -1);
  }

  int finalValue() {
    return stores.isEmpty() ? initialValue : stores.getLast().valueWritten;
  }

  /** Nothing may come between a read-modify-write and the store it read. */
  boolean admitsStoreAfter(int position) {
    return position == stores.size() || !stores.get(position).action.reads();
  }

  void add(Event event) {
    accesses.add(event);
    if (event.writes) {
      stores.add(event.position - 1, event);
      renumberFrom(event.position);
    }
  }

  void removeLast() {
    Event event = accesses.removeLast();
    if (event.writes) {
      stores.remove(event.position - 1);
      renumberFrom(event.position - 1);
    }
  }

  private void renumberFrom(int index) {
    for (int i = index; i < stores.size(); i++) {
      stores.get(i).position = i + 1;
    }
  }
}
