package dev.heaplab.heap.metadata;

import static dev.heaplab.heap.object.Refs.WORD_BYTES;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;

/**
 * HotSpot's block offset table (BOT): one byte a card, from which the block that covers any address
 * can be found. With W words in a card, an entry below W is the distance in words back to the block
 * that covers the card's first word. An entry e of W or more says "go back 16^(e-W) cards".
 *
 * <p>A walker may race with {@link #moveStart}. Whichever mix of old and new entries it reads leads
 * to the start of a block at or before its address, because block starts only vanish in pauses.
 */
public final class BlockOffsetTable {
  /** The number of back-skip distances that entries have room for. */
  public static final int POWERS = 14;

  private static final int LOG_BASE = 4;

  private final CardTable cards;
  private final Shapes shapes;
  private final long base;
  private final int cardWords;

  BlockOffsetTable(HeapLayout layout, CardTable cards, Shapes shapes) {
    this.cards = cards;
    this.shapes = shapes;
    base = layout.base(SideTable.BOT);
    cardWords = layout.cardSize() / WORD_BYTES;
  }

  public int entry(Memory memory, long cardIndex) {
    return Byte.toUnsignedInt(memory.loadByte(Site.BOT_LOAD, base + cardIndex));
  }

  /** For an entry that is about to be read. */
  public void prefetch(Prefetcher prefetcher, long cardIndex) {
    prefetcher.range(base + cardIndex, base + cardIndex + 1);
  }

  /** The power of 16 that an entry skips, or a negative number if it is an offset. */
  public int power(int entry) {
    return entry - cardWords;
  }

  public static long cardsSkipped(int power) {
    return 1L << (LOG_BASE * power);
  }

  /** Enters the block {@code [start, end)}. */
  public void record(Memory memory, long start, long end) {
    long first = cards.indexFrom(start);
    if (cards.startOf(first) < end) {
      storeOffset(memory, first, start);
      storeBackSkips(memory, first, first + 1, cards.indexFrom(end));
    }
  }

  /** Enters blocks of one size that fill {@code [start, end)}. */
  public void recordRun(Memory memory, long start, long end, int sizeBytes) {
    long boundary = cards.startOf(cards.indexFrom(start));
    while (boundary < end) {
      long block = boundary - (int) (boundary - start) % sizeBytes;
      record(memory, block, block + sizeBytes);
      boundary = cards.startOf(cards.indexFrom(block + sizeBytes));
    }
  }

  /**
   * Enters {@code [newStart, end)} where the table holds {@code [oldStart, end)}. Only the entries
   * next to a change of power differ, so cutting an object off a free block costs in proportion to
   * the object, however large the block is.
   */
  public void moveStart(Memory memory, long oldStart, long newStart, long end) {
    long first = cards.indexFrom(newStart);
    if (cards.startOf(first) >= end) {
      return;
    }
    storeOffset(memory, first, newStart);
    long oldFirst = cards.indexFrom(oldStart);
    if (oldFirst != first) {
      long low = Math.min(first, oldFirst);
      long high = Math.max(first, oldFirst);
      long limit = cards.indexFrom(end);
      for (long distance = 1; low + distance < limit; distance <<= LOG_BASE) {
        long from = Math.max(first + 1, low + distance);
        storeBackSkips(memory, first, from, Math.min(limit, high + distance));
      }
    }
  }

  private void storeOffset(Memory memory, long first, long start) {
    long words = (cards.startOf(first) - start) / WORD_BYTES;
    memory.storeByte(Site.BOT_STORE, base + first, (byte) words);
  }

  private void storeBackSkips(Memory memory, long first, long from, long to) {
    for (long cardIndex = from; cardIndex < to; cardIndex++) {
      int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(cardIndex - first)) / LOG_BASE;
      memory.storeByte(Site.BOT_STORE, base + cardIndex, (byte) (cardWords + power));
    }
  }

  /** The start of the block that covers an address. */
  public long blockStart(Memory memory, Counters counters, long address) {
    long cardIndex = cards.indexOf(address);
    int entry = entry(memory, cardIndex);
    int hops = 0;
    while (entry >= cardWords) {
      cardIndex -= cardsSkipped(power(entry));
      entry = entry(memory, cardIndex);
      hops++;
    }
    counters.botLookup(hops);
    long block = cards.startOf(cardIndex) - (long) entry * WORD_BYTES;
    while (block < address) {
      long next = block + shapes.sizeBytes(Header.loadShape(memory, block));
      if (next > address) {
        break;
      }
      block = next;
    }
    return block;
  }
}
