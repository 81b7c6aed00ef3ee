package dev.heaplab.runtime.result;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.runtime.inspect.CellView;
import dev.heaplab.settings.DottedNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one run did: counts only, so that in deterministic mode it is the same on any machine.
 *
 * @param counts by {@link Counter#path}
 * @param freeSpace what the last sweep left, if the collector sweeps
 * @param workload the workload's own counts
 * @param predicted the times that follow from the counts and a GC log, if the run was given one
 */
public record RunResult(
    Map<String, Long> counts,
    List<HopBucket> hopHistogram,
    List<Transition> transitions,
    @Nullable FreeSpace freeSpace,
    Map<String, Long> workload,
    List<Map<String, CellView>> inspections,
    List<MarkStep> markSteps,
    @Nullable PredictedPauses predicted) {

  /** The lookups with more hops than the bucket before, up to {@code maxHops} if there is one. */
  public record HopBucket(@Nullable Integer maxHops, long lookups) {
    static List<HopBucket> all(Counters counts) {
      List<Integer> bounds = Counters.HOP_BOUNDS;
      List<Long> lookups = counts.lookupsByHops();
      return IntStream.range(0, lookups.size())
          .mapToObj(i -> new HopBucket(i < bounds.size() ? bounds.get(i) : null, lookups.get(i)))
          .toList();
    }
  }

  /** How often cells went from one state to another. */
  public record Transition(String from, String to, long count) {
    /** Those that happened. */
    public static List<Transition> all(Counters counts) {
      return CellState.ALL.stream()
          .flatMap(
              from ->
                  CellState.ALL.stream()
                      .map(
                          to ->
                              new Transition(
                                  from.apiName(), to.apiName(), counts.transitions(from, to))))
          .filter(transition -> transition.count > 0)
          .toList();
    }
  }

  /** The object that a script's {@code mark_step} scanned; all null if none was grey. */
  public record MarkStep(@Nullable String id, @Nullable Long offset, @Nullable String state) {}

  public static RunResult of(
      List<Counter> counters,
      Counters counts,
      Optional<FreeSpace> freeSpace,
      Report report,
      Optional<Pricing.Forecast> forecast) {
    Map<String, Long> byPath = new LinkedHashMap<>();
    counters.forEach(counter -> byPath.put(counter.path(), counts.get(counter)));
    return new RunResult(
        byPath,
        HopBucket.all(counts),
        Transition.all(counts),
        freeSpace.orElse(null),
        report.counts(),
        report.inspections(),
        report.markSteps(),
        forecast.map(Pricing.Forecast::prediction).orElse(null));
  }

  public long count(Counter counter) {
    return requireNonNull(counts.get(counter.path()));
  }

  /** As the API shows it. */
  public Map<String, @Nullable Object> document() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    counts.forEach(fields::put);
    fields.put("bot.hopHistogram", hopHistogram);
    fields.put("cells.transitions", transitions);
    if (freeSpace != null) {
      fields.put("freeSpace", freeSpace);
    }
    fields.put("workload", workload);
    fields.put("inspections", inspections);
    fields.put("markSteps", markSteps);
    if (predicted != null) {
      fields.put("predicted", predicted.document());
    }
    return DottedNames.nest(fields);
  }
}
