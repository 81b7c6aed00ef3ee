package dev.heaplab.service.metrics;

import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.Counters;
import dev.heaplab.service.api.Json;
import dev.heaplab.simulation.HeapMetrics;
import dev.heaplab.simulation.RunResult;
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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The series of any number of heaps. Heaps with the same labels add up. */
final class Readings {
  private enum Metric {
    CELLS("Objects in each cell state"),
    BOT_ENTRIES("Block offset table entries in use"),
    SPACE_USED_BYTES("Bytes in use in each space"),
    SPACE_CAPACITY_BYTES("The size of each space"),
    CELL_TRANSITIONS("Changes of cell state"),
    BOT_LOOKUPS("Lookups in the block offset table"),
    CARDS_DIRTIED("The barrier's stores to the card table"),
    CARDS_SCANNED("Cards scanned by the collector"),
    COLLECTIONS("Collections that succeeded"),
    PROMOTION_FAILURES("Young collections that found no room in the old space"),
    ALLOCATED_BYTES("Bytes allocated"),
    PROMOTED_BYTES("Bytes promoted to the old space"),
    REFERENCE_STORES("References stored by mutators"),
    BOT_HOPS("Back-skips taken by a lookup in the block offset table"),
    PAUSE_SECONDS("Pauses, in this host's real time");

    private final String help;

    Metric(String help) {
      this.help = help;
    }
  }

  /** One value for each series; for a histogram, its buckets and then its sum. */
  private final Map<Metric, Map<Labels, double[]>> series = new EnumMap<>(Metric.class);

  void addGauges(Labels heap, HeapMetrics now) {
    now.cells().forEach((state, cells) -> add(Metric.CELLS, heap.add("state", state), cells));
    now.botEntries()
        .forEach((kind, entries) -> add(Metric.BOT_ENTRIES, heap.add("kind", kind), entries));
    for (SpaceUsage space : now.spaces()) {
      add(Metric.SPACE_USED_BYTES, heap.add("space", space.name()), space.usedBytes());
      add(Metric.SPACE_CAPACITY_BYTES, heap.add("space", space.name()), space.capacityBytes());
    }
  }

  void addTotals(Labels heap, HeapMetrics now) {
    now.transitions()
        .forEach(
            change ->
                add(
                    Metric.CELL_TRANSITIONS,
                    heap.add("from", change.from()).add("to", change.to()),
                    change.count()));
    add(Metric.BOT_LOOKUPS, heap, now.bot().lookups());
    add(Metric.CARDS_DIRTIED, heap, now.cards().dirtied());
    add(Metric.CARDS_SCANNED, heap, now.cards().scanned());
    add(Metric.COLLECTIONS, heap.add("kind", "young"), now.youngCollections());
    add(Metric.COLLECTIONS, heap.add("kind", "full"), now.fullCollections());
    add(Metric.PROMOTION_FAILURES, heap, now.promotionFailures());
    add(Metric.ALLOCATED_BYTES, heap, now.allocatedBytes());
    add(Metric.PROMOTED_BYTES, heap, now.promotedBytes());
    add(Metric.REFERENCE_STORES, heap, now.referenceStores());
    addHistogram(
        Metric.BOT_HOPS,
        heap,
        now.bot().hopHistogram().stream().map(RunResult.HopBucket::lookups),
        now.bot().hops());
    addHistogram(
        Metric.PAUSE_SECONDS, heap, now.pauses().counts().stream(), now.pauses().sumSeconds());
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
    String name = "heaplab_" + Json.name(metric);
    return switch (metric) {
      case CELLS, BOT_ENTRIES, SPACE_USED_BYTES, SPACE_CAPACITY_BYTES -> {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(metric.help);
        values.forEach(
            (labels, value) ->
                gauge.dataPoint(
                    GaugeDataPointSnapshot.builder().labels(labels).value(value[0]).build()));
        yield gauge.build();
      }
      case BOT_HOPS, PAUSE_SECONDS -> {
        List<? extends Number> bounds =
            metric == Metric.BOT_HOPS ? Counters.HOP_BOUNDS : HeapMetrics.PAUSE_BOUNDS_SECONDS;
        HistogramSnapshot.Builder histogram =
            HistogramSnapshot.builder().name(name).help(metric.help);
        values.forEach((labels, value) -> histogram.dataPoint(distribution(labels, bounds, value)));
        yield histogram.build();
      }
      default -> {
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
