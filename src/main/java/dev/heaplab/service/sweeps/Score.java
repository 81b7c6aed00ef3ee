package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How one point that succeeded fares under an objective and its bounds.
 *
 * @param samples the objective's values; none if there are {@code breaches}
 * @param range of a predicted objective
 * @param breaches why the point is not ranked, if it is not
 * @param doubts the bounds that it meets by less than a prediction's error
 * @param slack how well it meets the first bound, which decides between equal objectives
 */
record Score(
    Samples samples,
    @Nullable Range range,
    List<String> breaches,
    List<String> doubts,
    double slack) {
  /** Where the real figure probably lies. */
  record Range(double low, double high) {
    boolean contains(double value) {
      return low <= value && value <= high;
    }
  }

  /** Each figure is its median over the trials, which have all succeeded. */
  static Score of(Objective objective, ObjectNode values, List<Job> trials) {
    List<String> breaches = new ArrayList<>();
    List<String> doubts = new ArrayList<>();
    List<Double> slacks = new ArrayList<>();
    for (Bound bound : objective.bounds()) {
      Double value = median(trials, bound.measure());
      if (value == null) {
        breaches.add(bound.measure() + " is not known");
        continue;
      }
      String is = bound.measure() + " is " + spell(value);
      bound.breach(value).ifPresent(breach -> breaches.add(is + ", " + breach));
      Stream.ofNullable(range(trials, bound.measure()))
          .flatMap(range -> Stream.of(range.low(), range.high()))
          .filter(end -> bound.breach(end).isPresent())
          .forEach(end -> doubts.add(is + ", but may be " + spell(end)));
      slacks.add(bound.slack(value));
    }
    List<Double> own =
        trials.stream()
            .map(trial -> objective.of(values, trial))
            .filter(value -> !value.isNaN())
            .toList();
    if (own.isEmpty()) {
      breaches.add(objective.path() + " is not known");
    }
    return new Score(
        new Samples(breaches.isEmpty() ? own : List.of()),
        range(trials, objective.path()),
        breaches,
        doubts,
        slacks.isEmpty() ? 0 : slacks.getFirst());
  }

  private static @Nullable Range range(List<Job> trials, String path) {
    String range = Measures.rangeOf(path).orElse(null);
    Double low = range == null ? null : median(trials, range + ".low");
    Double high = range == null ? null : median(trials, range + ".high");
    return low == null || high == null ? null : new Range(low, high);
  }

  /** Null unless every trial has the figure. */
  private static @Nullable Double median(List<Job> trials, String path) {
    List<JsonNode> found = trials.stream().map(trial -> Measures.of(trial, path)).toList();
    return found.stream().allMatch(JsonNode::isNumber)
        ? new Samples(found.stream().map(value -> value.numberValue().doubleValue()).toList())
            .median()
        : null;
  }

  static String spell(double value) {
    return Json.plain(value) instanceof Double
        ? String.format(Locale.ROOT, "%.3f", value)
        : Json.plain(value).toString();
  }

  /** Whether either prediction lies within the other's range. */
  boolean isWithinErrorOf(Score other) {
    return range != null
        && other.range != null
        && (range.contains(other.samples.median()) || other.range.contains(samples.median()));
  }
}
