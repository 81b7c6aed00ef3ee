package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.LikeObjects;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.remset.CardSet;
import java.util.ArrayList;
import java.util.List;

/** Finds the references into a collection set from the old regions outside it. */
final class CardScan {
  private final G1Heap heap;
  private final DirtyPieces pieces;
  private final CardTable cards;
  private final RegionGrid grid;
  private final Shapes shapes;
  private final LikeObjects like;
  private final Counters counters;

  /** By region: its top when the pause began, or 0 if it is not to be scanned. */
  private final long[] scanTops;

  /** The regions with dirty cards, in the order in which the first of each turned up. */
  private final List<Region> dirtyRegions = new ArrayList<>();

  private final boolean[] listed;

  private boolean staticsVisited;

  /**
   * Dirties the cards of the set's remembered sets, and takes over the log. Both are left empty.
   */
  CardScan(G1Heap heap, CollectionSet collected) {
    this.heap = heap;
    pieces = new DirtyPieces(heap);
    cards = heap.tables.cards();
    shapes = heap.shapes;
    like = new LikeObjects(heap.memory, shapes, heap.counters);
    counters = heap.counters;
    grid = heap.tables.regions();
    listed = new boolean[heap.regions.size()];
    scanTops = new long[heap.regions.size()];
    for (Region region : heap.regions.inUse()) {
      scanTops[region.index] = region.kind.isOld() && !collected.contains(region) ? region.top : 0;
    }
    collected.cardSets.forEach(this::merge);
    takeLog();
  }

  private void takeLog() {
    heap.cardLog.forEach(
        card -> {
          int region = regionOf(card);
          if (!listed[region] && cards.isDirty(heap.memory, card)) {
            list(region);
          }
        });
    heap.cardLog.clear();
  }

  private void merge(CardSet cardSet) {
    cardSet.sourceRegions(this::regionOf).forEach(this::list);
    IntList remembered = cardSet.cards();
    for (int i = 0; i < remembered.size(); i++) {
      if (scanTops[regionOf(remembered.get(i))] != 0) {
        cards.dirty(heap.memory, remembered.get(i));
      }
    }
    cardSet.clear();
  }

  private int regionOf(int card) {
    return grid.indexOf(cards.startOf(card));
  }

  private void list(int region) {
    if (scanTops[region] != 0 && !listed[region]) {
      listed[region] = true;
      dirtyRegions.add(heap.regions.get(region));
    }
  }

  /** Visits the slots on every dirty card, and cleans it. */
  void scan(Evacuator evacuator) {
    for (Region region : dirtyRegions) {
      long top = scanTops[region.index];
      long scannedTo = 0;
      pieces.begin(region.bottom, top);
      while (pieces.next()) {
        long start = cards.startOf(pieces.firstCard());
        long from = Math.max(scannedTo, start);
        long to = Math.min(top, cards.startOf(pieces.endCard()));
        counters.add(CARDS_SCANNED, pieces.endCard() - pieces.firstCard());
        counters.add(CARD_BYTES_SCANNED, to - start);
        if (from < to) {
          scannedTo = scanPiece(evacuator, region, from, to);
          evacuator.trim();
        }
      }
      heap.setCards(region, CardTable.CLEAN);
    }
  }

  /** Visits instances whole, and arrays only within the piece. Returns how far it got. */
  private long scanPiece(Evacuator evacuator, Region region, long from, long to) {
    if (from == Refs.HEAP_START) {
      evacuator.visitSlots(StaticsMirror.FIRST_SLOT, heap.statics.end());
      staticsVisited = true;
    }

    boolean humongous = region.kind == RegionKind.HUMONGOUS;
    long block =
        humongous
            ? region.humongousStart
            : heap.tables.bot().blockStart(heap.memory, counters, from);
    long scannedTo = to;
    while (block < to) {
      int shape = heap.shapeOf(block);
      if (!humongous && LikeObjects.takes(shape)) {
        block = scanLikeObjects(evacuator, block, to, shape);
        scannedTo = Math.max(scannedTo, block);
        continue;
      }
      long first = shapes.firstSlot(block, shape);
      long end = shapes.slotsEnd(block, shape);
      block += shapes.sizeBytes(shape);
      if (humongous || shapes.isReferenceArray(shape)) {
        first = Math.max(first, from);
        end = Math.min(end, to);
      } else if (!Shapes.isFree(shape)) {
        scannedTo = Math.max(scannedTo, block);
      }
      if (first < end) {
        counters.increment(RESCANNED_OBJECTS);
        counters.add(RESCANNED_SLOTS, (end - first) / Refs.BYTES);
        evacuator.visitSlots(first, end);
      }
    }
    return scannedTo;
  }

  private long scanLikeObjects(Evacuator evacuator, long from, long to, int shape) {
    long end = like.scan(from, to - 1, shape);
    for (int i = 0; i < like.pickedCount(); i++) {
      for (int field = 0; field < Shapes.smallSlotCount(shape); field++) {
        evacuator.visit(shapes.field(like.picked(i), field));
      }
    }
    return end;
  }

  /** Whether the card of the statics was dirty. */
  boolean visitedStatics() {
    return staticsVisited;
  }
}
