package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
  /** One point's place. Equal medians share a rank. */
  record Entry(
      int rank,
      int point,
      ObjectNode values,
      Number median,
      Number min,
      Number max,
      Number spread,
      int samples) {}

  /**
   * The points that share the values {@code run}, best first.
   *
   * @param best the winner's other values, or null if no point succeeded
   * @param jvmFlags that give a JVM the winner's heap, or null if no JVM has its collector
   * @param distinguishable whether the best can be told from the next
   */
  record Group(
      ObjectNode run,
      @Nullable ObjectNode best,
      @Nullable String jvmFlags,
      boolean distinguishable,
      String summary,
      List<Entry> points) {}

  /** Two groups that are neighbours along {@code path}, and have different winners. */
  record WinnerChange(
      String path,
      ObjectNode from,
      ObjectNode to,
      ObjectNode bestBefore,
      ObjectNode bestAfter,
      boolean distinguishable) {}

  private final Grid grid;
  private final Map<Integer, Samples> samples;
  private final boolean maximize;
  private final boolean exact;
  private final IntFunction<Optional<String>> jvmFlags;
  private final List<String> groupPaths;

  /** By each group's first point. */
  private final Map<Integer, Group> groups = new TreeMap<>();

  /**
   * @param samples by point; a point that did not succeed has none
   * @param exact whether the objective is the same in every repeat, so that any difference is real
   * @param jvmFlags by point
   */
  Ranking(
      Grid grid,
      Map<Integer, Samples> samples,
      boolean maximize,
      boolean exact,
      IntFunction<Optional<String>> jvmFlags) {
    this.jvmFlags = jvmFlags;
    this.grid = grid;
    this.samples = samples;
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
    List<Integer> order =
        points.stream()
            .filter(samples::containsKey)
            .sorted(
                Comparator.comparingDouble(
                    point -> (maximize ? -1 : 1) * samplesOf(point).median()))
            .toList();
    if (order.isEmpty()) {
      return new Group(run, null, null, false, "No point succeeded.", List.of());
    }
    List<Entry> entries = entries(order);
    ObjectNode best = rivalValues(order.getFirst());
    String flags = jvmFlags.apply(order.getFirst()).orElse(null);
    if (order.size() == 1) {
      return new Group(
          run,
          best,
          flags,
          false,
          "Only one point succeeded, so there is nothing to compare it with.",
          entries);
    }
    Samples first = samplesOf(order.get(0));
    Samples second = samplesOf(order.get(1));
    boolean apart =
        entries.get(1).rank() > 1
            && (exact
                || (maximize ? second.isReliablyBelow(first) : first.isReliablyBelow(second)));
    String leader = describe(entries.get(0));
    String next = describe(entries.get(1));
    String summary =
        apart
            ? leader + " is best; next is " + next + "."
            : leader + " cannot be told from " + next + ": " + whyNotApart(first, second) + ".";
    return new Group(run, best, flags, apart, summary, entries);
  }

  private String whyNotApart(Samples first, Samples second) {
    if (exact) {
      return "they are equal";
    }
    return Math.min(first.values().size(), second.values().size()) < Samples.FEWEST_TO_COMPARE
        ? "a measured objective needs at least " + Samples.FEWEST_TO_COMPARE + " repeats"
        : "the difference is within the noise of their repeats";
  }

  private List<Entry> entries(List<Integer> order) {
    List<Entry> entries = new ArrayList<>();
    for (int point : order) {
      Samples own = samplesOf(point);
      Number median = Json.plain(own.median());
      boolean tied =
          !entries.isEmpty() && entries.getLast().median().toString().equals(median.toString());
      entries.add(
          new Entry(
              tied ? entries.getLast().rank() : entries.size() + 1,
              point,
              grid.values(point),
              median,
              Json.plain(own.min()),
              Json.plain(own.max()),
              Json.plain(own.max() - own.min()),
              own.values().size()));
    }
    return entries;
  }

  private Samples samplesOf(int point) {
    return Objects.requireNonNull(samples.get(point));
  }

  /** The values in which a point differs from its rivals. */
  private ObjectNode rivalValues(int point) {
    return grid.values(point).without(groupPaths);
  }

  private String describe(Entry entry) {
    String median =
        entry.median() instanceof Double time
            ? String.format(Locale.ROOT, "%.3f", time)
            : entry.median().toString();
    return rivalValues(entry.point())
        .propertyStream()
        .map(value -> value.getKey() + "=" + Binding.show(value.getValue()))
        .collect(Collectors.joining(", ", "", " (" + median + ")"));
  }
}
