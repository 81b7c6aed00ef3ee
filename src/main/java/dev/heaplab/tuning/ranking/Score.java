package dev.heaplab.tuning.ranking;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.heap.stats.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one point that succeeded fares under an objective and its bounds.
 *
 * @param samples the objective's values; none if there are {@code breaches}
 * @param range of a predicted objective
 * @param breaches why the point is not ranked, if it is not
 * @param doubts the bounds that it meets by less than a prediction's error
 * @param slack how well it meets the first bound, which decides between equal objectives
 */
public record Score(
    Samples samples,
    @Nullable Range range,
    List<String> breaches,
    List<String> doubts,
    double slack,
    @Nullable Copying copying) {
  /** Predictions of like copying err alike, so that this much tells their card scanning apart. */
  private static final double SCANNING_ERROR = 0.05;

  /** What a run's pauses did beside scanning cards. */
  public record Copying(double collections, double bytes) {
    private static final double ALIKE = 0.03;

    boolean isLike(Copying other) {
      return Math.abs(collections - other.collections) <= ALIKE * collections
          && Math.abs(bytes - other.bytes) <= ALIKE * bytes;
    }
  }

  /** Where the real figure probably lies. */
  public record Range(double low, double high) {
    boolean contains(double value) {
      return low <= value && value <= high;
    }
  }

  /**
   * Each figure is its median over the trials, which have all succeeded.
   *
   * @param own the objective's value in each trial that has it
   */
  public static Score of(
      String objective, List<Double> own, List<Bound> bounds, List<RunFigures> trials) {
    List<String> breaches = new ArrayList<>();
    List<String> doubts = new ArrayList<>();
    List<Double> slacks = new ArrayList<>();
    for (Bound bound : bounds) {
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

    if (own.isEmpty()) {
      breaches.add(objective + " is not known");
    }
    return new Score(
        new Samples(breaches.isEmpty() ? own : List.of()),
        range(trials, objective),
        breaches,
        doubts,
        slacks.isEmpty() ? 0 : slacks.getFirst(),
        copying(trials));
  }

  private static Copying copying(List<RunFigures> trials) {
    ToDoubleFunction<Counter> count =
        counter -> requireNonNullElse(median(trials, Measures.path(counter)), 0.0);
    return new Copying(
        count.applyAsDouble(Counter.YOUNG_COLLECTIONS)
            + count.applyAsDouble(Counter.FULL_COLLECTIONS),
        count.applyAsDouble(Counter.PROMOTED_BYTES)
            + count.applyAsDouble(Counter.SURVIVOR_COPIED_BYTES));
  }

  private static @Nullable Range range(List<RunFigures> trials, String path) {
    List<Range> ranges =
        trials.stream().flatMap(trial -> Stream.ofNullable(trial.ranges().get(path))).toList();
    return ranges.size() < trials.size()
        ? null
        : new Range(
            new Samples(ranges.stream().map(Range::low).toList()).median(),
            new Samples(ranges.stream().map(Range::high).toList()).median());
  }

  /** Null unless every trial has the figure. */
  private static @Nullable Double median(List<RunFigures> trials, String path) {
    List<Double> found =
        trials.stream().flatMap(trial -> Stream.ofNullable(trial.values().get(path))).toList();
    return found.size() < trials.size() ? null : new Samples(found).median();
  }

  static String spell(double value) {
    return Measures.plain(value) instanceof Double
        ? String.format(Locale.ROOT, "%.3f", value)
        : Measures.plain(value).toString();
  }

  /** Whether either prediction lies within the other's range. */
  boolean isWithinErrorOf(Score other) {
    if (range != null
        && copying != null
        && other.copying != null
        && copying.isLike(other.copying)) {
      return Math.abs(samples.median() - other.samples.median())
          <= SCANNING_ERROR * samples.median();
    }
    return range != null
        && other.range != null
        && (range.contains(other.samples.median()) || other.range.contains(samples.median()));
  }
}
