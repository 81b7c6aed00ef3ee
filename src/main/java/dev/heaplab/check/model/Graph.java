package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Ordering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** An execution graph that grows and shrinks at its end, keeping happens-before up to date. */
final class Graph extends Execution {
  final List<Event> events = new ArrayList<>();
  private final List<List<Event>> threads = new ArrayList<>();
  private final Map<Long, Location> locations = new HashMap<>();
  private final LongToIntFunction initialValues;

  Graph(int threadCount, LongToIntFunction initialValues) {
    this.initialValues = initialValues;
    for (int i = 0; i < threadCount; i++) {
      threads.add(new ArrayList<>());
    }
  }

  @Override
  public int size() {
    return events.size();
  }

  @Override
  List<Event> inReadingOrder() {
    return ReadingOrder.of(this);
  }

  /** How many events a thread has. */
  int length(int thread) {
    return threads.get(thread).size();
  }

  @Override
  public int finalValue(long address) {
    return location(address).finalValue();
  }

  /** On one location, every model is plain coherence. */
  boolean hasOneLocation() {
    return locations.size() == 1;
  }

  Location location(long address) {
    Location known = locations.get(address);
    if (known == null) {
      known = new Location(initialValues.applyAsInt(address), threads.size());
      locations.put(address, known);
    }
    return known;
  }

  /**
   * The oldest coherence position that happens-before lets a thread read or write after. In a
   * language, though not on a processor, two loads may disagree if either is unordered.
   */
  int oldestVisible(int thread, Action action, Location location, MemoryModel model) {
    List<Event> own = threads.get(thread);
    long clock = own.isEmpty() ? 0 : own.getLast().clock;
    boolean languageLoad = model == MemoryModel.RC11 && action.kind() == Action.Kind.LOAD;
    boolean unordered = action.mode().ordering() == Ordering.UNORDERED;
    int oldest = 0;
    for (Event access : location.accesses) {
      boolean mayDisagree = languageLoad && !access.writes && (unordered || access.isUnordered());
      if (!mayDisagree && access.index < Clock.get(clock, access.thread)) {
        oldest = Math.max(oldest, access.seenPosition());
      }
    }
    return oldest;
  }

  /** The event in which a thread reads the store at {@code position}, or writes just after it. */
  Event propose(
      int thread, Action action, @Nullable Location location, int position, boolean failing) {
    Event source = null;
    int found = 0;
    if (location != null && action.reads()) {
      source = position == 0 ? null : location.stores.get(position - 1);
      found = source == null ? location.initialValue : source.valueWritten;
    }
    boolean writes = !failing && action.writesOnFinding(found);
    Event event = new Event(size(), thread, length(thread), action, location, found, writes);
    event.source = source;
    event.position = position + 1;
    return event;
  }

  void add(Event event) {
    synchronise(event);
    events.add(event);
    threads.get(event.thread).add(event);
    if (event.location != null) {
      event.location.add(event);
    }
  }

  void removeLast() {
    Event event = events.removeLast();
    threads.get(event.thread).removeLast();
    if (event.location != null) {
      event.location.removeLast();
    }
  }

  /** RC11's synchronises-with. Accesses below monotonic take no part in it. */
  private void synchronise(Event event) {
    List<Event> own = threads.get(event.thread);
    if (!own.isEmpty()) {
      Event previous = own.getLast();
      event.clock = previous.clock;
      event.awaitingFence = previous.awaitingFence;
      event.fenced = previous.fenced;
    }
    event.clock = Clock.tick(event.clock, event.thread);
    if (!event.ordering.isAtLeast(Ordering.MONOTONIC)) {
      return;
    }
    long received = event.source == null ? 0 : event.source.released;
    event.awaitingFence = Clock.join(event.awaitingFence, received);
    if (event.ordering.acquires()) {
      event.clock = Clock.join(event.clock, event.isFence() ? event.awaitingFence : received);
    }
    if (event.isFence() && event.ordering.releases()) {
      event.fenced = event.clock;
    }
    if (event.writes) {
      // A read-modify-write continues the release sequence of the store that it read.
      event.released = Clock.join(received, Clock.join(event.fenced, releaseHead(event, own)));
    }
  }

  /** As in C++11, a release sequence includes the same thread's later stores to the location. */
  private static long releaseHead(Event store, List<Event> earlier) {
    if (store.ordering.releases()) {
      return store.clock;
    }
    for (int i = earlier.size() - 1; i >= 0; i--) {
      Event head = earlier.get(i);
      if (head.writes && head.ordering.releases() && head.sameLocation(store)) {
        return head.clock;
      }
    }
    return 0;
  }

  /** An access that races with the newest event, if there is one. */
  @Nullable Event racingWith(Event newest) {
    if (newest.location != null) {
      for (Event other : newest.location.accesses) {
        if ((other.ordering == Ordering.NOT_ATOMIC || newest.ordering == Ordering.NOT_ATOMIC)
            && (other.writes || newest.writes)
            && other.thread != newest.thread
            && !other.happensBefore(newest)) {
          return other;
        }
      }
    }
    return null;
  }

  /** The nearest event of the same thread, later (+1) or earlier (-1), on another location. */
  @Nullable Event nearestElsewhere(Event event, int direction) {
    List<Event> own = threads.get(event.thread);
    for (int i = event.index + direction; i >= 0 && i < own.size(); i += direction) {
      if (!own.get(i).sameLocation(event)) {
        return own.get(i);
      }
    }
    return null;
  }
}
