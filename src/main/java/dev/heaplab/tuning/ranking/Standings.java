package dev.heaplab.tuning.ranking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rival points in order, best first, and whether the best can be told from the others. */
public final class Standings {
  /** One point's place. Equal medians share a rank. */
  public record Entry<V>(
      int rank,
      int point,
      V values,
      Number median,
      Number min,
      Number max,
      Number spread,
      int samples,
      Score.@Nullable Range range,
      boolean tiedWithBest,
      List<String> doubts) {}

  /** A point that succeeded, but outside the objective's bounds. */
  public record Excluded<V>(int point, V values, List<String> reasons) {}

  private record Rival(int point, Score score) {
    Samples samples() {
      return score.samples();
    }
  }

  private final boolean maximize;
  private final boolean exact;
  private final List<Rival> order;
  private final List<Rival> outside;

  /**
   * @param scores by point, in the points' order
   * @param exact whether the objective is the same in every repeat
   */
  public Standings(SortedMap<Integer, Score> scores, boolean maximize, boolean exact) {
    this.maximize = maximize;
    this.exact = exact;
    List<Rival> all =
        scores.entrySet().stream().map(each -> new Rival(each.getKey(), each.getValue())).toList();
    outside = all.stream().filter(rival -> !rival.score().breaches().isEmpty()).toList();
    order =
        all.stream()
            .filter(rival -> rival.score().breaches().isEmpty())
            .sorted(
                Comparator.<Rival>comparingDouble(
                        rival -> (maximize ? -1 : 1) * rival.samples().median())
                    .thenComparingDouble(rival -> -rival.score().slack()))
            .toList();
  }

  public Optional<Integer> best() {
    return order.stream().findFirst().map(Rival::point);
  }

  public boolean isBestApart() {
    return order.size() > 1 && tie(order.get(1)).isEmpty();
  }

  /** Why a rival cannot be told from the best, if it cannot. */
  private Optional<String> tie(Rival rival) {
    Rival best = order.getFirst();
    if (exact && best.samples().median() == rival.samples().median()) {
      return Optional.of("they are equal");
    }
    if (best.score().isWithinErrorOf(rival.score())) {
      return Optional.of("the difference is within the prediction's error");
    }
    if (exact
        || (maximize
            ? rival.samples().isReliablyBelow(best.samples())
            : best.samples().isReliablyBelow(rival.samples()))) {
      return Optional.empty();
    }
    return Optional.of(
        Math.min(best.samples().values().size(), rival.samples().values().size())
                < Samples.FEWEST_TO_COMPARE
            ? "a measured objective needs at least " + Samples.FEWEST_TO_COMPARE + " repeats"
            : "the difference is within the noise of their repeats");
  }

  /** {@code values} gives what each point stands for. */
  public <V> List<Entry<V>> entries(IntFunction<V> values) {
    List<Entry<V>> entries = new ArrayList<>();
    for (Rival rival : order) {
      Samples own = rival.samples();
      int place = entries.size();
      boolean equal = place > 0 && order.get(place - 1).samples().median() == own.median();
      entries.add(
          new Entry<>(
              equal ? entries.getLast().rank() : place + 1,
              rival.point(),
              values.apply(rival.point()),
              Measures.plain(own.median()),
              Measures.plain(own.min()),
              Measures.plain(own.max()),
              Measures.plain(own.max() - own.min()),
              own.values().size(),
              rival.score().range(),
              place > 0 && tie(rival).isPresent(),
              rival.score().doubts()));
    }
    return entries;
  }

  public <V> List<Excluded<V>> excluded(IntFunction<V> values) {
    return outside.stream()
        .map(
            rival ->
                new Excluded<>(
                    rival.point(), values.apply(rival.point()), rival.score().breaches()))
        .toList();
  }

  /** {@code names} says in what a point differs from its rivals. */
  public String summary(IntFunction<String> names) {
    if (order.isEmpty()) {
      return outside.isEmpty()
          ? "No point succeeded."
          : "No point can be ranked; at "
              + names.apply(outside.getFirst().point())
              + ", "
              + outside.getFirst().score().breaches().getFirst()
              + ".";
    }
    String doubts =
        order.getFirst().score().doubts().stream()
            .map(doubt -> " At the best point, " + doubt + ".")
            .collect(Collectors.joining());
    String leader = describe(order.getFirst(), names);
    if (order.size() == 1) {
      return outside.isEmpty()
          ? "Only one point succeeded, so there is nothing to compare it with." + doubts
          : "Only " + leader + " is within the bounds." + doubts;
    }
    String next = describe(order.get(1), names);
    return tie(order.get(1))
            .map(why -> leader + " cannot be told from " + next + ": " + why + ".")
            .orElse(leader + " is best; next is " + next + ".")
        + doubts;
  }

  private static String describe(Rival rival, IntFunction<String> names) {
    return names.apply(rival.point()) + " (" + Score.spell(rival.samples().median()) + ")";
  }
}
