package dev.heaplab.simulation;

import dev.heaplab.collector.CollectionRecord;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.BlockOffsetTable;
import dev.heaplab.heap.Counters;
import dev.heaplab.verify.HeapView;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Publishes what a scrape needs at safepoints, so that a scrape never touches the heap. */
final class HeapMeter {
  /** Counting BOT entries reads the whole table, so it may take only this part of a run's time. */
  private static final int BOT_COUNT_COST_DIVISOR = 200;

  private final HeapParts parts;
  private final Collector collector;
  private final long[] pauseCounts = new long[HeapMetrics.PAUSE_BOUNDS_SECONDS.size() + 1];
  private double pauseSeconds;
  private volatile List<SpaceUsage> spaces = List.of();
  private volatile Map<String, Long> botEntries = Map.of();
  private long nextBotCountNanos = System.nanoTime();

  HeapMeter(HeapParts parts, Collector collector) {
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
  }

  /** Called with the world stopped. */
  void publishBotEntries() {
    long start = System.nanoTime();
    botEntries = countBotEntries(HeapView.of(parts, collector));
    nextBotCountNanos = start + (System.nanoTime() - start) * BOT_COUNT_COST_DIVISOR;
  }

  /**
   * The entries in use, by kind: offsets, and each back-skip that this heap is large enough for.
   */
  static Map<String, Long> countBotEntries(HeapView view) {
    BlockOffsetTable bot = view.parts().heap().bot();
    long[] byValue = new long[1 << Byte.SIZE];
    long usedCards = view.usedCards();
    for (long card = 0; card < usedCards; card++) {
      byValue[bot.entry(view.parts().memory(), card)]++;
    }
    long cardCount = view.parts().heap().layout().cardCount();
    Map<String, Long> byKind = new LinkedHashMap<>();
    for (int entry = 0;
        bot.power(entry) < 0 || BlockOffsetTable.cardsSkipped(bot.power(entry)) < cardCount;
        entry++) {
      int power = bot.power(entry);
      byKind.merge(
          power < 0 ? "offset" : "skip_" + BlockOffsetTable.cardsSkipped(power),
          byValue[entry],
          Long::sum);
    }
    return byKind;
  }

  synchronized HeapMetrics snapshot() {
    Counters totals = parts.ledger().totals();
    return new HeapMetrics(
        totals.allocatedObjects,
        totals.allocatedBytes,
        totals.referenceStores,
        totals.youngCollections,
        totals.promotionFailures,
        totals.fullCollections,
        totals.promotedBytes,
        new RunResult.Cards(totals.cardsDirtied, totals.cardsScanned, totals.cardBytesScanned),
        RunResult.Bot.of(totals),
        RunResult.Cells.of(totals).transitions(),
        new HeapMetrics.Pauses(Arrays.stream(pauseCounts).boxed().toList(), pauseSeconds),
        parts.ledger().populations(),
        botEntries,
        spaces);
  }
}
