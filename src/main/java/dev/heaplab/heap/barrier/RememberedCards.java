package dev.heaplab.heap.barrier;

import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.space.LikeObjects;
import dev.heaplab.heap.stats.Counters;

/** Dirty cards as a remembered set, scanned by the rules of HotSpot's Serial collector. */
final class RememberedCards implements RememberedSet {
  /** So few that a sparse table is not searched twice. */
  private static final int CARDS_AHEAD = 32;

  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final CardTable cards;
  private final BlockOffsetTable bot;
  private final Shapes shapes;
  private final LikeObjects like;
  private final Counters counters;

  RememberedCards(HeapTables heap, NativeMemory memory, Counters counters) {
    this.memory = memory;
    prefetcher = new Prefetcher(memory);
    this.counters = counters;
    cards = heap.cards();
    bot = heap.bot();
    shapes = heap.shapes();
    like = new LikeObjects(memory, shapes, counters);
  }

  @Override
  public void drain(long oldTop, Scanner scanner) {
    long endCard = cards.indexFrom(oldTop);
    long cardIndex = cards.nextDirty(memory, 0, endCard);
    long prefetched = 0;
    while (cardIndex < endCard) {
      prefetched =
          prefetch(Math.max(prefetched, cardIndex), Math.min(endCard, cardIndex + CARDS_AHEAD));
      cardIndex = cards.nextDirty(memory, scanRun(cardIndex, oldTop, scanner), endCard);
    }
  }

  /** Prefetches the dirty cards in a range, and returns its end. */
  private long prefetch(long from, long to) {
    for (long card = from; (card = cards.nextDirty(memory, card, to)) < to; card++) {
      prefetcher.card(cards.startOf(card), cards.startOf(card + 1));
    }
    return to;
  }

  /**
   * Scans the run of dirty cards that begins at {@code first}, and returns the card to go on from.
   */
  private long scanRun(long first, long oldTop, Scanner scanner) {
    long runStart = cards.startOf(first);
    long nextCard = takeRun(first, oldTop);
    long runEnd = Math.min(oldTop, cards.startOf(nextCard));
    long object = bot.blockStart(memory, counters, runStart);
    while (object < runEnd) {
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      long from = Math.max(runStart, shapes.firstSlot(object, shape));
      long to = shapes.slotsEnd(object, shape);
      if (to > runEnd && shapes.isReferenceArray(shape)) {
        to = runEnd;
      } else if (to > runEnd && from < to) {
        // A field store dirties only the holder's first card, so an instance is scanned to its end.
        // The cards under it join this run, or they would be taken for new stores once redirtied.
        long lastCard = cards.indexOf(to - 1);
        cards.fill(memory, nextCard, lastCard, CardTable.CLEAN);
        nextCard = lastCard + 1;
        if (cards.isDirty(memory, lastCard)) {
          nextCard = takeRun(lastCard, oldTop);
          runEnd = Math.min(oldTop, cards.startOf(nextCard));
        }
      }
      if (from < to) {
        counters.increment(RESCANNED_OBJECTS);
        counters.add(RESCANNED_SLOTS, (to - from) / Refs.BYTES);
        scanner.scanOld(object, from, to);
      }
      object = scanLikeObjects(object + shapes.sizeBytes(shape), runEnd, shape, scanner);
    }
    return nextCard;
  }

  /** Scans the next objects, as far as they have the last one's shape and end within the run. */
  private long scanLikeObjects(long from, long runEnd, int shape, Scanner scanner) {
    long last = runEnd - shapes.sizeBytes(shape);
    if (!LikeObjects.takes(shape)
        || from > last
        || memory.getInt(from + Header.SHAPE_OFFSET) != shape) {
      return from;
    }
    long end = like.scan(from, last, shape);
    for (int i = 0; i < like.pickedCount(); i++) {
      long object = like.picked(i);
      scanner.scanOld(
          object, shapes.field(object, 0), shapes.field(object, Shapes.smallSlotCount(shape)));
    }
    return end;
  }

  /** Cleans and counts a run of dirty cards, and returns the card after it. */
  private long takeRun(long first, long oldTop) {
    long end = cards.nextClean(memory, first + 1, cards.indexFrom(oldTop));
    // As in HotSpot, the card that holds the top stays dirty: it is shared with promoted objects.
    long cleanEnd = Math.min(end, cards.indexOf(oldTop));
    for (long cardIndex = first; cardIndex < cleanEnd; cardIndex++) {
      cards.clean(memory, cardIndex);
    }
    counters.add(CARDS_SCANNED, end - first);
    counters.add(CARD_BYTES_SCANNED, Math.min(oldTop, cards.startOf(end)) - cards.startOf(first));
    return end;
  }

  @Override
  public void add(long holder, long slot) {
    cards.dirty(memory, cards.indexOf(slot));
  }

  @Override
  public void rebuild(BumpSpace old, boolean youngIsEmpty) {
    cards.fill(memory, 0, cards.indexFrom(old.end()), CardTable.CLEAN);
    if (!youngIsEmpty) {
      cards.fill(memory, 0, cards.indexFrom(old.top()), CardTable.DIRTY);
    }
  }
}
