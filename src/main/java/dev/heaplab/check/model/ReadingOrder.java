package dev.heaplab.check.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Lists a graph's events as the simplest machine that could have run them would: one that
 * interleaves, or else one with store buffers. Whatever the graph, each thread is in program order,
 * and each load follows the store that it saw unless load buffering makes that impossible.
 */
final class ReadingOrder {
  private ReadingOrder() {}

  static List<Event> of(Graph graph) {
    List<Event> events = graph.events;
    return sorted(events, MemoryModel::scBefore, (_, _) -> false)
        .or(() -> withStoreBuffers(events))
        .or(() -> causal(events, new PartialScOrder(graph)))
        .orElseThrow();
  }

  static List<Event> onArm(List<Event> events) {
    return sorted(events, MemoryModel::scBefore, (_, _) -> false)
        .or(() -> sorted(events, (a, b) -> a.precedes(b) || b.readsFrom(a), Event::coheresBefore))
        .or(() -> sorted(events, Event::precedes, (a, b) -> b.readsFrom(a)))
        .orElseThrow();
  }

  /** A load then only misses a store that is still in its buffer. */
  private static Optional<List<Event>> withStoreBuffers(List<Event> events) {
    List<Event> effective = events.stream().filter(e -> !MemoryModel.compilesToNothing(e)).toList();
    return sorted(effective, MemoryModel::tsoBefore, Event::precedes)
        .map(
            inMemory -> {
              Set<Event> issued = new LinkedHashSet<>();
              for (Event event : inMemory) {
                events.stream().filter(earlier -> earlier.precedes(event)).forEach(issued::add);
                issued.add(event);
              }
              issued.addAll(events);
              return List.copyOf(issued);
            });
  }

  /**
   * Follows the coherence and seq_cst orders too, wherever causality does not point the other way.
   */
  private static Optional<List<Event>> causal(List<Event> events, PartialScOrder psc) {
    long[] causes = new long[events.size()];
    long[] latest = new long[Long.BYTES];
    for (Event event : events) {
      long received = event.source == null ? 0 : causes[event.source.id];
      causes[event.id] = Clock.join(Clock.tick(latest[event.thread], event.thread), received);
      latest[event.thread] = causes[event.id];
    }
    BiPredicate<Event, Event> leadsTo =
        (a, b) -> a.id != b.id && a.index < Clock.get(causes[b.id], a.thread);
    return sorted(
        events, leadsTo, (a, b) -> (a.coheresBefore(b) || psc.orders(a, b)) && !leadsTo.test(b, a));
  }

  /** A topological sort that seldom changes thread. It is empty if {@code must} has a cycle. */
  private static Optional<List<Event>> sorted(
      List<Event> events, BiPredicate<Event, Event> must, BiPredicate<Event, Event> should) {
    List<Event> left = new ArrayList<>(events);
    List<Event> order = new ArrayList<>();
    while (!left.isEmpty()) {
      int running = order.isEmpty() ? 0 : order.getLast().thread;
      Optional<Event> next =
          left.stream()
              .filter(event -> !waits(event, left, must))
              .min(
                  Comparator.comparing((Event event) -> waits(event, left, should))
                      .thenComparing(event -> event.thread != running));
      if (next.isEmpty()) {
        return Optional.empty();
      }
      left.remove(next.get());
      order.add(next.get());
    }
    return Optional.of(order);
  }

  private static boolean waits(Event event, List<Event> left, BiPredicate<Event, Event> before) {
    return left.stream().anyMatch(other -> before.test(other, event));
  }
}
