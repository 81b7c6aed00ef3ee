package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.COMMITTED_BYTES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.plan.Collector;
import dev.heaplab.runtime.inspect.BotCensus;
import dev.heaplab.runtime.result.HeapMetrics;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Publishes what a scrape needs at safepoints, so that a scrape never touches the heap. */
final class HeapMeter {
  /** Counting BOT entries reads the whole table, so it may take only this part of a run's time. */
  private static final int BOT_COUNT_COST_DIVISOR = 200;

  private static final long REFRESH_NANOS = 10_000_000;

  private final HeapParts parts;
  private final Collector collector;
  private final List<Counter> counters;
  private final long[] pauseCounts = new long[HeapMetrics.PAUSE_BOUNDS_SECONDS.size() + 1];
  private double pauseSeconds;
  private volatile Map<Counter, Long> levels = Map.of();
  private volatile List<SpaceUsage> spaces = List.of();
  private volatile Map<String, Long> botEntries = Map.of();
  private long nextBotCountNanos = System.nanoTime();
  private volatile long nextRefreshNanos = System.nanoTime();

  HeapMeter(HeapParts parts, Collector collector, List<Counter> counters) {
    this.counters = counters;
    this.parts = parts;
    this.collector = collector;
  }

  /** Called with the world stopped. */
  void collected(CollectionRecord record) {
    record.timing().pauses().forEach(pause -> addPause(pause.millis() / 1000));
    publishSpaces();
    if (System.nanoTime() - nextBotCountNanos >= 0) {
      publishBotEntries();
    }
  }

  private synchronized void addPause(double seconds) {
    pauseCounts[
        (int) HeapMetrics.PAUSE_BOUNDS_SECONDS.stream().filter(bound -> bound < seconds).count()]++;
    pauseSeconds += seconds;
  }

  /**
   * Called by a thread inside the world. Another mutator may make the figures a buffer out of date.
   */
  void publishSpaces() {
    spaces = collector.spaces();
    levels = levels();
  }

  /** The same between collections, but no more often than any scrape could tell. */
  void refreshSpaces() {
    long now = System.nanoTime();
    if (now - nextRefreshNanos >= 0) {
      nextRefreshNanos = now + REFRESH_NANOS;
      publishSpaces();
    }
  }

  /** The present value of each {@link Counter#level}. */
  Map<Counter, Long> levels() {
    Map<Counter, Long> all = new LinkedHashMap<>(collector.levels());
    all.put(COMMITTED_BYTES, parts.committed().bytes());
    return all;
  }

  /** Called with the world stopped. */
  void publishBotEntries() {
    long start = System.nanoTime();
    botEntries = BotCensus.of(collector.view());
    nextBotCountNanos = start + (System.nanoTime() - start) * BOT_COUNT_COST_DIVISOR;
  }

  synchronized HeapMetrics snapshot() {
    return new HeapMetrics(
        counters,
        parts.ledger().totals(),
        levels,
        new HeapMetrics.Pauses(Arrays.stream(pauseCounts).boxed().toList(), pauseSeconds),
        parts.ledger().populations(),
        botEntries,
        spaces);
  }
}
