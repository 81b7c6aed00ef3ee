package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.REMEMBERED_SET_NANOS;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.Verifier;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.CollectionObserver;
import dev.heaplab.plan.Collector;
import dev.heaplab.runtime.result.RunTiming;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Verifies a run's collections, passes their records on, and keeps the run's times. */
final class RunObserver implements CollectionObserver, AutoCloseable {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final int SIGNIFICANT_DIGITS = 3;

  private final HeapParts parts;
  private final Collector collector;
  private final List<Counter> counters;
  private final @Nullable Verifier verifier;
  private final Consumer<CollectionRecord> listener;
  private final Histogram pauseNanos = new Histogram(SIGNIFICANT_DIGITS);
  private final long startNanos = System.nanoTime();
  private final AtomicLong excludedNanos = new AtomicLong();
  private final @Nullable Pricing pricing;
  private Pricing.@Nullable Forecast forecast;
  private Consumer<Moment> workload = _ -> {};
  private long measuredFrom;
  private long verifyNanos;
  private double pauseMillis;
  private double concurrentMillis;
  private long collections;
  private long peakCommittedBytes;

  RunObserver(
      Simulation heap,
      @Nullable Verifier verifier,
      @Nullable Pricing pricing,
      Consumer<CollectionRecord> listener) {
    parts = heap.parts();
    collector = heap.collector();
    counters = heap.config().counters();
    this.verifier = verifier;
    this.listener = listener;
    this.pricing = pricing;
  }

  @Override
  public OptionalLong reached(Moment moment) {
    notePeak();
    workload.accept(moment);
    if (verifier == null) {
      return OptionalLong.empty();
    }
    long start = System.nanoTime();
    try {
      return verify(verifier, moment);
    } finally {
      long nanos = System.nanoTime() - start;
      verifyNanos += nanos;
      exclude(nanos);
    }
  }

  void listen(Consumer<Moment> newWorkload) {
    workload = newWorkload;
  }

  private OptionalLong verify(Verifier checks, Moment moment) {
    HeapView view = collector.view();
    checks.checkBlocks(view, collector.invariants(view, moment));
    switch (moment) {
      case BEFORE_YOUNG, BEFORE_FULL -> checks.rememberGraph(view);
      case BEFORE_YOUNG_MARKING, BEFORE_FULL_MARKING -> {
        // The mutators will change the graph before anything is freed.
      }
      case AT_SNAPSHOT -> checks.rememberSnapshot(view);
      case AFTER_MARKING -> {
        return OptionalLong.of(
            checks.checkMarking(view, collector.concurrentMarking().orElseThrow()::keeps));
      }
      case AFTER_COLLECTION -> {
        checks.checkGraph(view);
        parts.self().counters().increment(VERIFIED_COLLECTIONS);
      }
    }
    return OptionalLong.empty();
  }

  @Override
  public List<Counter> counters() {
    return counters;
  }

  /** Takes a time for which the world was stopped off the run's clock. */
  void exclude(long nanos) {
    excludedNanos.addAndGet(nanos);
  }

  @Override
  public void record(CollectionRecord record) {
    collections++;
    notePeak();
    pauseMillis += record.timing().pauseMillis();
    record
        .timing()
        .pauses()
        .forEach(pause -> pauseNanos.recordValue(Math.round(pause.millis() * NANOS_PER_MILLI)));
    for (CollectionRecord.Phase phase : record.timing().phases()) {
      concurrentMillis += phase.concurrent() ? phase.millis() : 0;
    }
    if (forecast != null) {
      forecast.add(record);
    }
    listener.accept(record);
  }

  @Override
  public long collectionsSoFar() {
    return collections;
  }

  @Override
  public long nanos() {
    return System.nanoTime() - startNanos - excludedNanos.get();
  }

  /** Starts the timing and the forecast afresh. Records keep their numbering and their clock. */
  void restart() {
    forecast = pricing == null ? null : pricing.newForecast().orElse(null);
    measuredFrom = nanos();
    pauseNanos.reset();
    verifyNanos = 0;
    pauseMillis = 0;
    concurrentMillis = 0;
    peakCommittedBytes = 0;
  }

  /** Takes the heap's present size into account, and returns the largest so far. */
  long notePeak() {
    peakCommittedBytes = Math.max(peakCommittedBytes, parts.committed().bytes());
    return peakCommittedBytes;
  }

  Optional<Pricing.Forecast> forecast() {
    return Optional.ofNullable(forecast);
  }

  RunTiming timing(Counters counts) {
    return new RunTiming(
        (nanos() - measuredFrom) / NANOS_PER_MILLI,
        pauseMillis,
        counts.get(REMEMBERED_SET_NANOS) / NANOS_PER_MILLI,
        concurrentMillis,
        verifyNanos / NANOS_PER_MILLI,
        new RunTiming.Pauses(
            pauseNanos.getTotalCount(),
            percentile(50),
            percentile(90),
            percentile(99),
            percentile(100)));
  }

  private double percentile(int percent) {
    return pauseNanos.getValueAtPercentile(percent) / NANOS_PER_MILLI;
  }

  @Override
  public void close() {
    if (verifier != null) {
      verifier.close();
    }
  }
}
