package dev.heaplab.plan.parallel.copying;

import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.BlockKind;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;
import java.util.BitSet;

/**
 * Dirty cards, dealt to the workers in stripes. Only a stripe's worker cleans its cards or visits
 * its slots, so an object that lies across two stripes is scanned in two parts.
 */
final class StripedCards implements OldRoots {
  private static final int STRIPE_CARDS = 128;

  private final NativeMemory memory;
  private final CardTable cards;
  private final BlockOffsetTable bot;
  private final Shapes shapes;

  /** Old's top when the pause began. What is promoted above it is visited as it is copied. */
  private final long top;

  private final long endCard;

  StripedCards(HeapParts parts, long top) {
    this.top = top;
    memory = parts.memory();
    cards = parts.heap().cards();
    bot = parts.heap().bot();
    shapes = parts.heap().shapes();
    endCard = cards.indexFrom(top);
    passMarksOn(parts.self().counters());
  }

  /** A field store dirties only its holder's first card, which may lie in an earlier stripe. */
  private void passMarksOn(Counters counters) {
    Finder finder = new Finder(counters);
    for (long card = STRIPE_CARDS; card < endCard; card += STRIPE_CARDS) {
      if (!cards.isDirty(memory, card)) {
        long object = finder.blockAt(cards.startOf(card));
        if (shapes.kind(shapeOf(object)) == BlockKind.INSTANCE
            && cards.isDirty(memory, cards.indexOf(object))) {
          cards.dirty(memory, card);
        }
      }
    }
  }

  @Override
  public void scan(ScavengeWorker worker, int index, int workers) {
    Finder finder = new Finder(worker.self.counters());
    BitSet dirty = new BitSet(STRIPE_CARDS);
    for (long first = (long) index * STRIPE_CARDS;
        first < endCard;
        first += (long) workers * STRIPE_CARDS) {
      long end = Math.min(endCard, first + STRIPE_CARDS);
      takeStripe(first, end, dirty);
      long stripeEnd = Math.min(top, cards.startOf(end));
      long scannedTo = 0;
      for (int run = dirty.nextSetBit(0); run >= 0; run = dirty.nextSetBit(run)) {
        long from = cards.startOf(first + run);
        int clean = dirty.nextClearBit(run);
        long to = Math.min(top, cards.startOf(first + clean));
        worker.self.counters().add(CARDS_SCANNED, (long) clean - run);
        worker.self.counters().add(CARD_BYTES_SCANNED, to - from);
        if (scannedTo < to) {
          scannedTo = scanRun(worker, finder, Math.max(scannedTo, from), to, stripeEnd);
          worker.drainBetweenRoots();
        }
        run = clean;
      }
    }
  }

  /** Copies a stripe's cards and cleans them, since scanning dirties some again. */
  private void takeStripe(long first, long end, BitSet dirty) {
    dirty.clear();
    for (long card = cards.nextDirty(memory, first, end); card < end; card++) {
      dirty.set((int) (card - first), cards.isDirty(memory, card));
    }
    if (!dirty.isEmpty()) {
      // The card that holds the top stays dirty: it is shared with promoted objects.
      cards.fill(memory, first, Math.min(end, cards.indexOf(top)), CardTable.CLEAN);
    }
  }

  /** Visits arrays within the run, and instances to their end or the stripe's. Returns how far. */
  private long scanRun(ScavengeWorker worker, Finder finder, long from, long to, long stripeEnd) {
    long scannedTo = to;
    long object = finder.blockAt(from);
    while (object < to) {
      int shape = shapeOf(object);
      long first = Math.max(from, shapes.firstSlot(object, shape));
      long end =
          Math.min(shapes.slotsEnd(object, shape), shapes.isReferenceArray(shape) ? to : stripeEnd);
      if (first < end) {
        worker.self.counters().increment(RESCANNED_OBJECTS);
        worker.self.counters().add(RESCANNED_SLOTS, (end - first) / Refs.BYTES);
        worker.visit(first, end);
        scannedTo = Math.max(scannedTo, end);
      }
      object += shapes.sizeBytes(shape);
    }
    return scannedTo;
  }

  private int shapeOf(long object) {
    return memory.getInt(object + Header.SHAPE_OFFSET);
  }

  @Override
  public void remember(Participant worker, long slot) {
    cards.dirty(worker.memory(), cards.indexOf(slot));
  }

  /** Looks blocks up in ascending order. It keeps the last, so a long array is looked up once. */
  private final class Finder {
    private final Counters counters;
    private long block;
    private long blockEnd;

    Finder(Counters counters) {
      this.counters = counters;
    }

    long blockAt(long address) {
      if (address >= blockEnd) {
        block = bot.blockStart(memory, counters, address);
        blockEnd = block + shapes.sizeBytes(shapeOf(block));
      }
      return block;
    }
  }
}
