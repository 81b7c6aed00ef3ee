package dev.heaplab.plan.g1;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.MARKED_OBJECTS;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One full collection, after the Lisp 2 compactor: mark, choose new addresses, update the
 * references, move. Every survivor ends up old and black, so its header's first half is free for
 * its new ref.
 */
final class FullCompaction {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  private final G1Heap heap;
  private final Regions regions;
  private final NativeMemory memory;
  private final Shapes shapes;

  /** A last resort skips no region, and moves humongous objects too. */
  private final boolean lastResort;

  /** By region. */
  private final long[] liveBytes;

  private final long[] newTops;

  FullCompaction(G1Heap heap, boolean lastResort) {
    this.heap = heap;
    this.lastResort = lastResort;
    regions = heap.regions;
    memory = heap.memory;
    shapes = heap.shapes;
    liveBytes = regions.stream().mapToLong(region -> region.permanentEnd - region.bottom).toArray();
    newTops = regions.stream().mapToLong(region -> region.permanentEnd).toArray();
  }

  /** {@code poll} is called now and then while marking, when throwing leaves the heap as it was. */
  void mark(Runnable poll) {
    regions.stream()
        .filter(region -> region.top > region.bottom)
        .forEach(region -> heap.marks.clearCells(region.bottom, region.top - Refs.WORD_BYTES));
    IntList stack = new IntList();
    try {
      heap.parts.roots().strong().forEach(roots -> roots.forEach(ref -> mark(ref, stack)));
      for (long scanned = 1; !stack.isEmpty(); scanned++) {
        long object = Refs.address(stack.pop());
        heap.forEachSlot(object, object + 1, slot -> mark(memory.getInt(slot), stack));
        if (scanned % OBJECTS_BETWEEN_POLLS == 0) {
          poll.run();
        }
      }
    } finally {
      stack.clear();
    }
  }

  private void mark(int ref, IntList stack) {
    long object = Refs.address(ref);
    if (ref != Refs.NULL && !heap.marks.get(object)) {
      heap.marks.set(object);
      heap.counters.increment(MARKED_OBJECTS);
      int shape = heap.shapeOf(object);
      liveBytes[regions.of(object).index] += shapes.sizeBytes(shape);
      if (shapes.slotCount(shape) > 0) {
        stack.push(ref);
      }
    }
  }

  void compact(CollectionTimer timer) {
    regions.stream()
        .filter(region -> region.startsHumongous() && liveBytes[region.index] == 0)
        .forEach(heap::free);
    Region lastFilled = plan();
    if (lastResort && lastFilled != null) {
      planHumongous(lastFilled.index + 1);
    }
    timer.endPhase("plan");
    updateReferences();
    move();
    heap.cardLog.clear();
    heap.youngCardSet.clear();
    heap.counters.increment(FULL_COLLECTIONS);
    heap.settleAccounts();
    timer.endPhase("compact");
  }

  /**
   * Whether objects slide out of a region and into it. One that is nearly all live is left alone.
   */
  private boolean isCompacted(Region region) {
    long regionWords = heap.settings.regionBytes() / Refs.WORD_BYTES;
    long densestWords =
        lastResort ? regionWords : regionWords * (100 - heap.settings.deadRatio()) / 100;
    return region.kind != RegionKind.HUMONGOUS
        && liveBytes[region.index] <= densestWords * Refs.WORD_BYTES;
  }

  /** Gives each live object its new address, and returns the last region that is filled. */
  private @Nullable Region plan() {
    Deque<Region> targets =
        regions.stream()
            .filter(this::isCompacted)
            .collect(Collectors.toCollection(ArrayDeque::new));
    for (Region region : regions) {
      boolean slides = isCompacted(region);
      int young = region.kind.isYoung() ? 1 : 0;
      forEachLive(
          region,
          (object, sizeBytes) -> {
            setNewAddress(object, slides ? bump(targets, sizeBytes) : object);
            heap.counters.transition(CellState.NEW_WHITE, CellState.NEW_GREY, young);
            heap.counters.transition(CellState.NEW_GREY, CellState.NEW_BLACK, young);
          });
      if (!slides && region.kind != RegionKind.HUMONGOUS) {
        newTops[region.index] = region.top;
      }
    }
    return targets.peekFirst();
  }

  /** An object that does not fit starts the next region, and nothing goes back. */
  private long bump(Deque<Region> targets, long sizeBytes) {
    while (newTops[targets.getFirst().index] + sizeBytes > targets.getFirst().end) {
      targets.removeFirst();
    }
    return (newTops[targets.getFirst().index] += sizeBytes) - sizeBytes;
  }

  /**
   * Each goes to the lowest run of vacant regions that is long enough, or that touches its own
   * start.
   */
  private void planHumongous(int firstIndex) {
    BitSet vacant = new BitSet();
    for (Region region : regions.run(firstIndex, regions.size() - firstIndex)) {
      if (region.startsHumongous()) {
        int span = regions.span(region.objectBytes);
        vacant.set(region.index, region.index + span);
        int first = vacant.nextSetBit(0);
        while (vacant.nextClearBit(first) - first < span) {
          first = vacant.nextSetBit(vacant.nextClearBit(first));
        }
        vacant.clear(first, first + span);
        setNewAddress(region.bottom, regions.get(first).bottom);
      } else if (region.kind != RegionKind.HUMONGOUS && region.permanentEnd == region.bottom) {
        vacant.set(region.index);
      }
    }
  }

  private void setNewAddress(long object, long address) {
    memory.putInt(object, Refs.of(address));
  }

  private int newRef(int ref) {
    return ref == Refs.NULL ? ref : memory.getInt(Refs.address(ref));
  }

  private void updateReferences() {
    heap.parts.roots().strong().forEach(roots -> roots.update(this::newRef));
    heap.parts
        .roots()
        .sweepWeak(
            new WeakRoots.Fates(
                true,
                ref -> heap.marks.get(Refs.address(ref)) ? newRef(ref) : Refs.NULL,
                _ -> true));
    LongConsumer update = slot -> memory.putInt(slot, newRef(memory.getInt(slot)));
    regions.forEach(
        region -> forEachLive(region, (object, _) -> heap.forEachSlot(object, object + 1, update)));
  }

  /** Upwards, so that no object is overwritten before it has moved. */
  private void move() {
    long[] oldTops = regions.stream().mapToLong(region -> region.top).toArray();
    BitSet skipped = new BitSet();
    for (Region region : regions) {
      skipped.set(region.index, !isCompacted(region) && region.kind != RegionKind.HUMONGOUS);
      empty(region);
    }
    for (Region region : regions) {
      memory.stopIfAbandoned();
      long gap = region.permanentEnd;
      long top = oldTops[region.index];
      for (long object = heap.marks.nextSet(gap, top);
          object < top;
          object = heap.marks.nextSet(gap, top)) {
        if (skipped.get(region.index)) {
          heap.fill(gap, object);
        }
        gap = object + move(object);
      }
      if (skipped.get(region.index)) {
        heap.fill(gap, top);
      }
    }
    regions.stream().filter(Region::startsHumongous).forEach(this::fillAfterHumongous);
  }

  /** Makes a region what it will be once the small objects have moved, but for their count. */
  private void empty(Region region) {
    long permanentEnd = region.permanentEnd;
    heap.untrack(region);
    heap.setCards(region, CardTable.CLEAN);
    region.reset();
    region.permanentEnd = permanentEnd;
    region.top = newTops[region.index];
    regions.setKind(region, region.top > region.bottom ? RegionKind.OLD : RegionKind.FREE);
  }

  /** Returns the object's size. */
  private long move(long object) {
    int shape = heap.shapeOf(object);
    long sizeBytes = shapes.sizeBytes(shape);
    long target = Refs.address(memory.getInt(object));
    if (target != object) {
      memory.copy(object, target, sizeBytes);
    }
    memory.putLong(target, Header.of(shape, CellState.NEW_BLACK, 0));
    if (heap.settings.isHumongous(sizeBytes)) {
      regions.of(target).humongousStart = target;
    } else {
      heap.tables.bot().record(memory, target, target + sizeBytes);
      regions.of(target).add(1, sizeBytes);
    }
    return sizeBytes;
  }

  private void fillAfterHumongous(Region first) {
    long sizeBytes = shapes.sizeBytes(heap.shapeOf(first.bottom));
    heap.placeHumongous(regions.run(first.index, regions.span(sizeBytes)), sizeBytes, null);
  }

  private interface ObjectVisitor {
    void visit(long object, long sizeBytes);
  }

  private void forEachLive(Region region, ObjectVisitor visitor) {
    memory.stopIfAbandoned();
    long top = region.top;
    long object = heap.marks.nextSet(region.permanentEnd, top);
    while (object < top) {
      long sizeBytes = shapes.sizeBytes(heap.shapeOf(object));
      visitor.visit(object, sizeBytes);
      object = heap.marks.nextSet(object + sizeBytes, top);
    }
  }
}
