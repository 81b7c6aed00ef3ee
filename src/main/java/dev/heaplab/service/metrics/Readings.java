package dev.heaplab.service.metrics;

import static dev.heaplab.heap.stats.Counter.BOT_HOPS;

import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.runtime.result.HeapMetrics;
import dev.heaplab.runtime.result.RunResult;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The series of any number of heaps. Heaps with the same labels add up. */
final class Readings {
  private enum Type {
    GAUGE,
    COUNTER,
    HISTOGRAM
  }

  /** {@code bounds} are those of a histogram's buckets. */
  private record Metric(String name, Type type, String help, List<? extends Number> bounds) {
    Metric(String name, Type type, String help) {
      this(name, type, help, List.of());
    }
  }

  private static final Metric CELLS = new Metric("cells", Type.GAUGE, "Objects in each cell state");
  private static final Metric BOT_ENTRIES =
      new Metric("bot_entries", Type.GAUGE, "Block offset table entries in use");
  private static final Metric SPACE_USED_BYTES =
      new Metric("space_used_bytes", Type.GAUGE, "Bytes in use in each space");
  private static final Metric SPACE_CAPACITY_BYTES =
      new Metric("space_capacity_bytes", Type.GAUGE, "The size of each space");
  private static final Metric CELL_TRANSITIONS =
      new Metric("cell_transitions", Type.COUNTER, "Changes of cell state");
  private static final Metric HOPS =
      new Metric(
          "bot_hops",
          Type.HISTOGRAM,
          "Back-skips taken by a lookup in the block offset table",
          Counters.HOP_BOUNDS);
  private static final Metric PAUSE_SECONDS =
      new Metric(
          "pause_seconds",
          Type.HISTOGRAM,
          "Pauses, in this host's real time",
          HeapMetrics.PAUSE_BOUNDS_SECONDS);

  /** One value for each series; for a histogram, its buckets and then its sum. */
  private final Map<Metric, Map<Labels, double[]>> series = new HashMap<>();

  void addGauges(Labels heap, HeapMetrics now) {
    now.cells().forEach((state, cells) -> add(CELLS, heap.add("state", state), cells));
    now.botEntries().forEach((kind, entries) -> add(BOT_ENTRIES, heap.add("kind", kind), entries));
    now.levels().forEach((counter, level) -> addCounter(heap, counter, true, level));
    for (SpaceUsage space : now.spaces()) {
      add(SPACE_USED_BYTES, heap.add("space", space.name()), space.usedBytes());
      add(SPACE_CAPACITY_BYTES, heap.add("space", space.name()), space.capacityBytes());
    }
  }

  void addTotals(Labels heap, HeapMetrics now) {
    RunResult.Transition.all(now.totals())
        .forEach(
            change ->
                add(
                    CELL_TRANSITIONS,
                    heap.add("from", change.from()).add("to", change.to()),
                    change.count()));
    for (Counter counter : now.counters()) {
      addCounter(heap, counter, false, now.totals().get(counter));
    }
    addHistogram(HOPS, heap, now.totals().lookupsByHops().stream(), now.totals().get(BOT_HOPS));
    addHistogram(PAUSE_SECONDS, heap, now.pauses().counts().stream(), now.pauses().sumSeconds());
  }

  /** Passes over a counter that has no series, or one of the other type. */
  private void addCounter(Labels heap, Counter counter, boolean gauge, long value) {
    Counter.Series exported = counter.series();
    if (exported != null && exported.isGauge() == gauge) {
      Labels labels = heap;
      for (Map.Entry<String, String> label : exported.labels().entrySet()) {
        labels = labels.add(label.getKey(), label.getValue());
      }
      add(
          new Metric(exported.name(), gauge ? Type.GAUGE : Type.COUNTER, exported.help()),
          labels,
          value);
    }
  }

  void addAll(Readings other) {
    other.series.forEach(
        (metric, values) -> values.forEach((labels, value) -> addValues(metric, labels, value)));
  }

  private void add(Metric metric, Labels labels, long value) {
    addValues(metric, labels, (double) value);
  }

  private void addHistogram(Metric metric, Labels labels, Stream<Long> buckets, Number sum) {
    addValues(
        metric,
        labels,
        Stream.<Number>concat(buckets, Stream.of(sum)).mapToDouble(Number::doubleValue).toArray());
  }

  private void addValues(Metric metric, Labels labels, double... values) {
    double[] total =
        series
            .computeIfAbsent(metric, _ -> new HashMap<>())
            .computeIfAbsent(labels, _ -> new double[values.length]);
    Arrays.setAll(total, i -> total[i] + values[i]);
  }

  MetricSnapshots toSnapshots() {
    return new MetricSnapshots(
        series.entrySet().stream()
            .map(metric -> snapshot(metric.getKey(), metric.getValue()))
            .toList());
  }

  private static MetricSnapshot snapshot(Metric metric, Map<Labels, double[]> values) {
    String name = "heaplab_" + metric.name;
    return switch (metric.type) {
      case GAUGE -> {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(metric.help);
        values.forEach(
            (labels, value) ->
                gauge.dataPoint(
                    GaugeDataPointSnapshot.builder().labels(labels).value(value[0]).build()));
        yield gauge.build();
      }
      case HISTOGRAM -> {
        HistogramSnapshot.Builder histogram =
            HistogramSnapshot.builder().name(name).help(metric.help);
        values.forEach(
            (labels, value) -> histogram.dataPoint(distribution(labels, metric.bounds, value)));
        yield histogram.build();
      }
      case COUNTER -> {
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(metric.help);
        values.forEach(
            (labels, value) ->
                counter.dataPoint(
                    CounterDataPointSnapshot.builder().labels(labels).value(value[0]).build()));
        yield counter.build();
      }
    };
  }

  private static HistogramDataPointSnapshot distribution(
      Labels labels, List<? extends Number> bounds, double[] value) {
    ClassicHistogramBuckets.Builder buckets = ClassicHistogramBuckets.builder();
    for (int i = 0; i <= bounds.size(); i++) {
      buckets.bucket(
          i < bounds.size() ? bounds.get(i).doubleValue() : Double.POSITIVE_INFINITY,
          (long) value[i]);
    }
    return HistogramDataPointSnapshot.builder()
        .labels(labels)
        .classicHistogramBuckets(buckets.build())
        .sum(value[value.length - 1])
        .build();
  }
}
