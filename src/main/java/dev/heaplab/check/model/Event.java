package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Ordering;
import org.jspecify.annotations.Nullable;

/** An action that has happened. A read-modify-write is one event that reads and writes. */
public final class Event {
  /** Its place in the order in which the graph was built. */
  final int id;

  final int thread;

  /** Its place in its thread. */
  final int index;

  final Action action;
  final @Nullable Location location;

  /** The store that it read, or null for the initial value. */
  @Nullable Event source;

  final int valueRead;
  final int valueWritten;
  final boolean writes;
  final Ordering ordering;

  /** A store's place in coherence order, which moves as other stores are put before it. */
  int position;

  /** The events that happen before this one, and this one. */
  long clock;

  /** What a load that acquires from this store comes to know. */
  long released;

  /** What the thread's next acquire fence will come to know. */
  long awaitingFence;

  /** The clock of the thread's latest release fence. */
  long fenced;

  Event(
      int id,
      int thread,
      int index,
      Action action,
      @Nullable Location location,
      int valueRead,
      boolean writes) {
    this.id = id;
    this.thread = thread;
    this.index = index;
    this.action = action;
    this.location = location;
    this.valueRead = valueRead;
    this.writes = writes;
    valueWritten = action.valueWrittenOver(valueRead);
    ordering = mode().ordering();
  }

  Action.Mode mode() {
    return writes ? action.mode() : action.failure();
  }

  boolean isUnordered() {
    return ordering == Ordering.UNORDERED;
  }

  boolean isFence() {
    return location == null;
  }

  boolean sameLocation(Event other) {
    return location != null && location == other.location;
  }

  /** The coherence position of the store that this event made, or else of the one it read. */
  int seenPosition() {
    if (writes) {
      return position;
    }
    return source == null ? 0 : source.position;
  }

  boolean readsFrom(Event store) {
    return source != null && source.id == store.id;
  }

  /** Program order. */
  boolean precedes(Event other) {
    return thread == other.thread && index < other.index;
  }

  boolean happensBefore(Event other) {
    return id != other.id && index < Clock.get(other.clock, thread);
  }

  /** Extended coherence order, in which a load comes just after the store it read. */
  boolean coheresBefore(Event other) {
    return sameLocation(other) && rank() < other.rank();
  }

  private int rank() {
    return 2 * seenPosition() + (writes ? 0 : 1);
  }
}
