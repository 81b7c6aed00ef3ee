package dev.heaplab.check.model;

import java.util.List;
import java.util.function.BiPredicate;

/** Depth-first search for a cycle in a relation on a graph's events. */
final class CycleFinder {
  private final List<Event> events;
  private final BiPredicate<Event, Event> edge;
  private final boolean[] entered;
  private final boolean[] left;

  /** The events are in the order they joined the graph, so the last has the highest id. */
  private CycleFinder(List<Event> events, BiPredicate<Event, Event> edge) {
    this.events = events;
    this.edge = edge;
    entered = new boolean[events.getLast().id + 1];
    left = new boolean[entered.length];
  }

  /** For a relation that had no cycle before {@code newest} was added. */
  static boolean through(Event newest, List<Event> events, BiPredicate<Event, Event> edge) {
    return new CycleFinder(events, edge).reachableFrom(newest);
  }

  static boolean anywhere(List<Event> events, BiPredicate<Event, Event> edge) {
    CycleFinder search = new CycleFinder(events, edge);
    for (Event event : events) {
      if (!search.entered[event.id] && search.reachableFrom(event)) {
        return true;
      }
    }
    return false;
  }

  private boolean reachableFrom(Event from) {
    entered[from.id] = true;
    for (Event to : events) {
      if (!left[to.id] && edge.test(from, to) && (entered[to.id] || reachableFrom(to))) {
        return true;
      }
    }
    left[from.id] = true;
    return false;
  }
}
