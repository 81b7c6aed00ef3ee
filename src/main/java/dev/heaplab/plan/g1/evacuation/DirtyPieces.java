package dev.heaplab.plan.g1.evacuation;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.plan.g1.regions.G1Heap;

/**
 * Goes through a region's runs of dirty cards, in the pieces after which HotSpot trims its stack.
 * No card changes during a scan, so it finds and prefetches a few pieces ahead.
 */
final class DirtyPieces {
  /** A power of two. */
  private static final int AHEAD = 8;

  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final CardTable cards;
  private final BlockOffsetTable bot;

  /** A run is cut at multiples of this many cards. */
  private final long chunkCards;

  // Two rings, and how many pieces have entered and left them.
  private final long[] firstCards = new long[AHEAD];
  private final long[] endCards = new long[AHEAD];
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
    current = -1;
  }

  /** Moves to the next piece, if there is one. */
  boolean next() {
    current++;
    while (found - current < AHEAD && searchedTo < limit) {
      findOne();
    }
    return current < found;
  }

  long firstCard() {
    return firstCards[current & (AHEAD - 1)];
  }

  long endCard() {
    return endCards[current & (AHEAD - 1)];
  }

  private void findOne() {
    memory.stopIfAbandoned();
    long first = cards.nextDirty(memory, searchedTo, limit);
    searchedTo = first;
    if (first < limit) {
      long chunkEnd = (first / chunkCards + 1) * chunkCards;
      searchedTo = cards.nextClean(memory, first + 1, Math.min(limit, chunkEnd));
      firstCards[found & (AHEAD - 1)] = first;
      endCards[found++ & (AHEAD - 1)] = searchedTo;
      bot.prefetch(prefetcher, first);
      prefetcher.card(cards.startOf(first), cards.startOf(searchedTo));
    }
  }
}
