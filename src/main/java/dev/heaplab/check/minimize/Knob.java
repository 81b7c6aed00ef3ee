package dev.heaplab.check.minimize;

import dev.heaplab.check.model.Action;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A site whose ordering may be changed.
 *
 * @param choices weakest first
 * @param given the ordering in the request
 * @param fallback what it is raised to if the request's orderings are unsafe
 * @param twin for either ordering of a compare-and-swap, the site of the other
 * @param line where a litmus file has it
 */
public record Knob(
    String site,
    Action.Kind kind,
    Access access,
    List<Ordering> choices,
    Ordering given,
    Ordering fallback,
    @Nullable String twin,
    @Nullable Integer line) {

  Ordering in(Map<String, Ordering> orderings) {
    return orderings.getOrDefault(site, given);
  }

  /** The choices that are strictly weaker, weakest first. */
  List<Ordering> below(Ordering ordering) {
    return choices.stream()
        .filter(other -> other != ordering && ordering.isAtLeast(other))
        .toList();
  }
}
