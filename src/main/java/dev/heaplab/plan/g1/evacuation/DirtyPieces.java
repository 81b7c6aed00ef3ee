package dev.heaplab.plan.g1.evacuation;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.plan.g1.regions.G1Heap;

/**
 * Goes through a region's runs of dirty cards, in the pieces after which HotSpot trims its stack.
 * No card changes during a scan, so it finds some in advance, and their cache misses overlap.
 */
final class DirtyPieces {
  private static final int BATCH = 32;

  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final CardTable cards;
  private final BlockOffsetTable bot;

  /** A run is cut at multiples of this many cards. */
  private final long chunkCards;

  private final long[] firstCards = new long[BATCH];
  private final long[] endCards = new long[BATCH];
  private int found;
  private int current;
  private long searchedTo;
  private long limit;

  DirtyPieces(G1Heap heap) {
    memory = heap.memory;
    prefetcher = new Prefetcher(memory);
    cards = heap.tables.cards();
    bot = heap.tables.bot();
    RegionGrid grid = heap.tables.regions();
    chunkCards =
        Math.max(
            1, (grid.regionBytes() >> (grid.shift() / 2 - 4)) / heap.tables.layout().cardSize());
  }

  void begin(long bottom, long top) {
    searchedTo = cards.indexOf(bottom);
    limit = cards.indexFrom(top);
    found = 0;
  }

  /** Moves to the next piece, if there is one. */
  boolean next() {
    if (++current >= found) {
      findBatch();
    }
    return found > 0;
  }

  long firstCard() {
    return firstCards[current];
  }

  long endCard() {
    return endCards[current];
  }

  private void findBatch() {
    memory.stopIfAbandoned();
    current = 0;
    found = 0;
    while (found < BATCH && (searchedTo = cards.nextDirty(memory, searchedTo, limit)) < limit) {
      long chunkEnd = (searchedTo / chunkCards + 1) * chunkCards;
      firstCards[found] = searchedTo;
      searchedTo = cards.nextClean(memory, searchedTo + 1, Math.min(limit, chunkEnd));
      endCards[found++] = searchedTo;
    }
    // First one load for each page, since a miss in the TLB holds up all the lines behind it.
    for (int i = 0; i < found; i++) {
      prefetcher.keep(
          bot.entry(memory, firstCards[i]) + memory.getByte(cards.startOf(firstCards[i])));
    }
    for (int i = 0; i < found; i++) {
      prefetcher.card(cards.startOf(firstCards[i]), cards.startOf(endCards[i]));
    }
  }
}
