package dev.heaplab.check.litmus;

import java.util.List;
import java.util.function.ToIntFunction;

/** A statement about a final state. */
public sealed interface Proposition {
  static Proposition constant(boolean truth) {
    return truth ? new All(List.of()) : new Any(List.of());
  }

  record Equals(String name, int value) implements Proposition {}

  record Not(Proposition negated) implements Proposition {}

  record All(List<Proposition> parts) implements Proposition {}

  record Any(List<Proposition> parts) implements Proposition {}

  default boolean holds(ToIntFunction<String> state) {
    return switch (this) {
      case Equals(String name, int value) -> state.applyAsInt(name) == value;
      case Not(Proposition negated) -> !negated.holds(state);
      case All(List<Proposition> parts) -> parts.stream().allMatch(part -> part.holds(state));
      case Any(List<Proposition> parts) -> parts.stream().anyMatch(part -> part.holds(state));
    };
  }
}
