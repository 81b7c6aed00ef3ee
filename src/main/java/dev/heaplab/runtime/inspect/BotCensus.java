package dev.heaplab.runtime.inspect;

import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the entries of the block offset table. */
public final class BotCensus {
  private BotCensus() {}

  /**
   * The entries in use, by kind: offsets, and each back-skip that this heap is large enough for.
   */
  public static Map<String, Long> of(HeapView view) {
    HeapTables heap = view.parts().heap();
    BlockOffsetTable bot = heap.bot();
    long[] byValue = new long[1 << Byte.SIZE];
    for (SpaceUsage range : view.cardedRanges().toList()) {
      long end = heap.cards().indexFrom(range.top());
      for (long card = heap.cards().indexOf(range.start()); card < end; card++) {
        byValue[bot.entry(view.parts().memory(), card)]++;
      }
    }
    long cardCount = heap.layout().cardCount();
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
}
