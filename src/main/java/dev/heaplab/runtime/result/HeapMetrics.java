package dev.heaplab.runtime.result;

import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.SpaceUsage;
import java.util.List;
import java.util.Map;

/**
 * A heap's totals since it was made, and its gauges, as last published.
 *
 * @param cells objects by the name of their state
 * @param botEntries entries by kind: {@code offset}, or {@code skip_N} for a back-skip of N cards
 */
public record HeapMetrics(
    List<Counter> counters,
    Counters totals,
    Map<Counter, Long> levels,
    Pauses pauses,
    Map<String, Long> cells,
    Map<String, Long> botEntries,
    List<SpaceUsage> spaces) {

  /** The upper bounds of the pause histogram's buckets. */
  public static final List<Double> PAUSE_BOUNDS_SECONDS =
      List.of(1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0);

  /** {@code counts} has each bucket's own pauses, and then those above the last bound. */
  public record Pauses(List<Long> counts, double sumSeconds) {}
}
