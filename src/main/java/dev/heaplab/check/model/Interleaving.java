package dev.heaplab.check.model;

import dev.heaplab.check.Step;
import dev.heaplab.memory.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A graph's events in an order that a person can follow. Each load comes after the store it saw.
 * Where the execution is sequentially consistent, that is the latest store listed; where it is not,
 * the load is shown to have missed one.
 */
public final class Interleaving {
  private final List<Event> order = new ArrayList<>();
  private final Vocabulary vocabulary;

  private Interleaving(List<Event> events, Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    List<Event> left = new ArrayList<>(events);
    while (!left.isEmpty()) {
      Event next = next(left);
      left.remove(next);
      order.add(next);
    }
  }

  public static Interleaving of(Graph graph, Vocabulary vocabulary) {
    return new Interleaving(graph.events, vocabulary);
  }

  private Event next(List<Event> left) {
    int running = order.isEmpty() ? 0 : order.getLast().thread;
    Predicate<Event> ready =
        event -> !left.contains(event.source) && left.stream().noneMatch(e -> e.precedes(event));
    return left.stream()
        .filter(ready)
        .min(
            Comparator.comparing((Event event) -> overtakes(event, left, true))
                .thenComparing(event -> overtakes(event, left, false))
                .thenComparing(event -> event.thread != running))
        .orElseThrow();
  }

  /** Whether listing an event now would put it ahead of a store, or a load, that it follows. */
  private static boolean overtakes(Event event, List<Event> left, boolean store) {
    return left.stream().anyMatch(other -> other.writes == store && other.coheresBefore(event));
  }

  /** The number of the step that shows this event. */
  public int indexOf(Event event) {
    return order.indexOf(event) + 1;
  }

  public List<Step> steps() {
    return order.stream().map(this::step).toList();
  }

  /** Says which two steps race. */
  public String describeRace(Event first, Event second) {
    return "Steps %d and %d race on %s: one is not_atomic, and neither happens before the other."
        .formatted(
            Math.min(indexOf(first), indexOf(second)),
            Math.max(indexOf(first), indexOf(second)),
            vocabulary.location(first.action.address()));
  }

  private Step step(Event event) {
    Action action = event.action;
    Site site = event.mode().site();
    long address = action.address();
    int value = action.reads() ? event.valueRead : action.value();
    return new Step(
        indexOf(event),
        vocabulary.thread(event.thread),
        action.kind().name().toLowerCase(Locale.ROOT),
        site == null ? null : site.apiName(),
        event.ordering.apiName(),
        event.isFence() ? null : vocabulary.location(address),
        event.isFence() ? null : vocabulary.value(address, value),
        action.reads() && event.writes ? vocabulary.value(address, action.value()) : null,
        saw(event),
        missed(event));
  }

  private @Nullable Integer saw(Event event) {
    if (!event.action.reads()) {
      return null;
    }
    return event.source == null ? Step.INITIAL_VALUE : indexOf(event.source);
  }

  private @Nullable Integer missed(Event event) {
    if (!event.action.reads()) {
      return null;
    }
    return order.subList(0, order.indexOf(event)).stream()
        .filter(store -> store.writes && event.coheresBefore(store))
        .findFirst()
        .map(this::indexOf)
        .orElse(null);
  }
}
