package dev.heaplab.check.model;

import dev.heaplab.check.Step;
import dev.heaplab.heap.memory.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A graph's events as numbered steps, in a reader's terms. */
public final class Interleaving {
  private final List<Event> order;
  private final Vocabulary vocabulary;

  private Interleaving(List<Event> order, Vocabulary vocabulary) {
    this.order = order;
    this.vocabulary = vocabulary;
  }

  public static Interleaving of(Execution execution, Vocabulary vocabulary) {
    return new Interleaving(execution.inReadingOrder(), vocabulary);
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
    Action.Origin origin = event.mode().origin();
    long address = action.address();
    int value = action.reads() ? event.valueRead : action.value();
    return new Step(
        indexOf(event),
        vocabulary.thread(event.thread),
        action.kind().apiName(),
        site == null ? null : site.apiName(),
        event.ordering.apiName(),
        event.isFence() ? null : vocabulary.location(address),
        event.isFence() ? null : vocabulary.value(address, value),
        action.reads() && event.writes ? vocabulary.value(address, event.valueWritten) : null,
        saw(event),
        event.writes ? null : newerStoreAbove(event),
        event.writes ? newerStoreAbove(event) : null,
        origin == null ? null : origin.line(),
        origin == null ? null : origin.column(),
        origin == null ? null : origin.text());
  }

  private @Nullable Integer saw(Event event) {
    if (!event.action.reads()) {
      return null;
    }
    return event.source == null ? Step.INITIAL_VALUE : indexOf(event.source);
  }

  private @Nullable Integer newerStoreAbove(Event event) {
    return order.subList(0, order.indexOf(event)).stream()
        .filter(store -> store.writes && event.coheresBefore(store))
        .findFirst()
        .map(this::indexOf)
        .orElse(null);
  }
}
