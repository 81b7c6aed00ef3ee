package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Binding;
import dev.heaplab.tuning.ranking.Score;
import dev.heaplab.tuning.ranking.Standings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Ranks a sweep's points. Different workloads do different work, so points compete only with those
 * that have the same {@code run.*} values, unless nothing else is varied.
 */
final class Ranking {

  /**
   * The points that share the values {@code run}, best first.
   *
   * @param best the winner's other values, or null if no point is ranked
   * @param jvmFlags that give a JVM the winner's heap, or null if no JVM has it or it would pause
   *     longer than the given flags
   * @param distinguishable whether the best can be told from the next
   */
  record Group(
      ObjectNode run,
      @Nullable ObjectNode best,
      @Nullable String jvmFlags,
      @Nullable Winner winner,
      boolean distinguishable,
      String summary,
      List<Standings.Entry<ObjectNode>> points,
      List<Standings.Excluded<ObjectNode>> excluded) {}

  /** What is said of a group's best point. */
  record Offer(@Nullable String jvmFlags, @Nullable Winner winner) {}

  /** Two groups that are neighbours along {@code path}, and have different winners. */
  record WinnerChange(
      String path,
      ObjectNode from,
      ObjectNode to,
      ObjectNode bestBefore,
      ObjectNode bestAfter,
      boolean distinguishable) {}

  private final Grid grid;
  private final Map<Integer, Score> scores;
  private final boolean maximize;
  private final boolean exact;
  private final IntFunction<Offer> offers;
  private final List<String> groupPaths;

  /** By each group's first point. */
  private final Map<Integer, Group> groups = new TreeMap<>();

  /**
   * @param scores by point; a point that did not succeed has none
   * @param exact whether the objective is the same in every repeat, so that any difference is real
   * @param offers by point
   */
  Ranking(
      Grid grid,
      Map<Integer, Score> scores,
      boolean maximize,
      boolean exact,
      IntFunction<Offer> offers) {
    this.offers = offers;
    this.grid = grid;
    this.scores = scores;
    this.maximize = maximize;
    this.exact = exact;
    List<String> runPaths = grid.paths().stream().filter(path -> path.startsWith("run.")).toList();
    groupPaths = runPaths.size() < grid.paths().size() ? runPaths : List.of();
    IntStream.range(0, grid.size())
        .boxed()
        .collect(Collectors.groupingBy(this::firstOfGroup))
        .forEach((first, points) -> groups.put(first, rank(points)));
  }

  List<Group> groups() {
    return List.copyOf(groups.values());
  }

  List<WinnerChange> winnerChanges() {
    List<WinnerChange> changes = new ArrayList<>();
    groups.forEach(
        (first, after) -> {
          for (String path : groupPaths) {
            Group before =
                grid.position(first, path) == 0 ? null : groups.get(first - grid.stride(path));
            if (before != null
                && before.best() != null
                && after.best() != null
                && !shareAWinner(before, after)) {
              changes.add(
                  new WinnerChange(
                      path,
                      before.run(),
                      after.run(),
                      before.best(),
                      after.best(),
                      before.distinguishable() && after.distinguishable()));
            }
          }
        });
    return changes;
  }

  private boolean shareAWinner(Group one, Group other) {
    return !Collections.disjoint(winners(one), winners(other));
  }

  private Set<ObjectNode> winners(Group group) {
    return group.points().stream()
        .filter(entry -> entry.rank() == 1)
        .map(entry -> rivalValues(entry.point()))
        .collect(Collectors.toSet());
  }

  private int firstOfGroup(int point) {
    return groupPaths.stream()
        .mapToInt(path -> grid.position(point, path) * grid.stride(path))
        .sum();
  }

  private Group rank(List<Integer> points) {
    ObjectNode run = grid.values(points.getFirst()).retain(groupPaths);
    SortedMap<Integer, Score> own = new TreeMap<>();
    points.stream().filter(scores::containsKey).forEach(point -> own.put(point, scores.get(point)));
    Standings standings = new Standings(own, maximize, exact);
    Optional<Offer> offer = standings.best().map(offers::apply);
    return new Group(
        run,
        standings.best().map(this::rivalValues).orElse(null),
        offer.map(Offer::jvmFlags).orElse(null),
        offer.map(Offer::winner).orElse(null),
        standings.isBestApart(),
        standings.summary(this::describe),
        standings.entries(grid::values),
        standings.excluded(grid::values));
  }

  /** The values in which a point differs from its rivals. */
  private ObjectNode rivalValues(int point) {
    return grid.values(point).without(groupPaths);
  }

  private String describe(int point) {
    return rivalValues(point)
        .propertyStream()
        .map(value -> value.getKey() + "=" + Binding.show(value.getValue()))
        .collect(Collectors.joining(", "));
  }
}
