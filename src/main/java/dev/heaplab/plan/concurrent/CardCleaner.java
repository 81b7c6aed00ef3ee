package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.REMEMBERED_SET_NANOS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;

/** Cleans dirty cards beside the mutators, and has a marker rescan the marked objects on them. */
final class CardCleaner {
  private final HeapTables heap;
  private final Marker marker;
  private final Memory memory;
  private final Counters counters;

  CardCleaner(HeapTables heap, Marker marker) {
    this.heap = heap;
    this.marker = marker;
    memory = marker.participant().memory();
    counters = marker.participant().counters();
  }

  /** Handles each run of dirty cards in {@code [fromCard, toCard)}. */
  void clean(long fromCard, long toCard) {
    long startNanos = System.nanoTime();
    CardTable cards = heap.cards();
    long first = cards.nextDirty(memory, fromCard, toCard);
    while (first < toCard) {
      long end = cards.nextClean(memory, first + 1, toCard);
      for (long cardIndex = first; cardIndex < end; cardIndex++) {
        cards.clean(memory, cardIndex);
      }
      // Before the mark bits too, and not only the fields: a holder seen as unmarked is left to the
      // marker that claims it, and that marker must then be sure to see the store.
      marker.fence();
      counters.add(CARDS_SCANNED, end - first);
      rescan(cards.startOf(first), cards.startOf(end));
      first = cards.nextDirty(memory, end + 1, toCard);
    }
    counters.add(REMEMBERED_SET_NANOS, System.nanoTime() - startNanos);
  }

  private void rescan(long runStart, long runEnd) {
    counters.add(CARD_BYTES_SCANNED, runEnd - runStart);
    Shapes shapes = heap.shapes();
    long block = heap.bot().blockStart(memory, counters, runStart);
    while (block < runEnd) {
      int shape = Header.loadShape(memory, block);
      long from = shapes.firstSlot(block, shape);
      long to = shapes.slotsEnd(block, shape);
      boolean array = shapes.isReferenceArray(shape);
      if (array) {
        from = Math.max(from, runStart);
        to = Math.min(to, runEnd);
      }
      // A store into an instance dirties the card of its start, wherever the field lies.
      if (from < to && (array || block >= runStart) && heap.marks().isMarked(memory, block)) {
        counters.increment(RESCANNED_OBJECTS);
        counters.add(RESCANNED_SLOTS, (to - from) / Refs.BYTES);
        marker.scanSlots(from, to);
      }
      block += shapes.sizeBytes(shape);
    }
  }
}
