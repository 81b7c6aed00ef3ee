package dev.heaplab.simulation;

import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.CollectionObserver;
import dev.heaplab.collector.CollectionRecord;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.heap.Counters;
import dev.heaplab.verify.HeapView;
import dev.heaplab.verify.Verifier;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Verifies a run's collections, passes their records on, and keeps the run's times. */
final class RunObserver implements CollectionObserver, AutoCloseable {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final int SIGNIFICANT_DIGITS = 3;

  private final HeapParts parts;
  private final Collector collector;
  private final @Nullable Verifier verifier;
  private final Consumer<CollectionRecord> listener;
  private final Histogram pauseNanos = new Histogram(SIGNIFICANT_DIGITS);
  private final long startNanos = System.nanoTime();
  private final AtomicLong excludedNanos = new AtomicLong();
  private long measuredFrom;
  private long verifyNanos;
  private double pauseMillis;
  private double concurrentMillis;
  private long collections;

  RunObserver(
      HeapParts parts,
      Collector collector,
      @Nullable Verifier verifier,
      Consumer<CollectionRecord> listener) {
    this.parts = parts;
    this.collector = collector;
    this.verifier = verifier;
    this.listener = listener;
  }

  @Override
  public void beforeCollection(CollectionKind kind) {
    verify(
        verifier -> {
          verifier.beforeCollection(view(), kind);
          return OptionalLong.empty();
        });
  }

  @Override
  public OptionalLong afterMarking() {
    return verify(verifier -> OptionalLong.of(verifier.afterMarking(view())));
  }

  @Override
  public void afterCollection() {
    verify(
        verifier -> {
          verifier.afterCollection(view());
          parts.self().counters().verifiedCollections++;
          return OptionalLong.empty();
        });
  }

  private HeapView view() {
    return HeapView.of(parts, collector);
  }

  private OptionalLong verify(Function<Verifier, OptionalLong> check) {
    if (verifier == null) {
      return OptionalLong.empty();
    }
    long start = System.nanoTime();
    try {
      return check.apply(verifier);
    } finally {
      long nanos = System.nanoTime() - start;
      verifyNanos += nanos;
      exclude(nanos);
    }
  }

  /** Takes a time for which the world was stopped off the run's clock. */
  void exclude(long nanos) {
    excludedNanos.addAndGet(nanos);
  }

  @Override
  public void record(CollectionRecord record) {
    collections++;
    pauseMillis += record.timing().pauseMillis();
    record
        .timing()
        .pauses()
        .forEach(pause -> pauseNanos.recordValue(Math.round(pause.millis() * NANOS_PER_MILLI)));
    for (CollectionRecord.Phase phase : record.timing().phases()) {
      concurrentMillis += phase.concurrent() ? phase.millis() : 0;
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

  /** Starts the timing afresh. Records keep their numbering and their clock. */
  void restart() {
    measuredFrom = nanos();
    pauseNanos.reset();
    verifyNanos = 0;
    pauseMillis = 0;
    concurrentMillis = 0;
  }

  RunTiming timing(Counters counts) {
    return new RunTiming(
        (nanos() - measuredFrom) / NANOS_PER_MILLI,
        pauseMillis,
        counts.rememberedSetNanos / NANOS_PER_MILLI,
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
