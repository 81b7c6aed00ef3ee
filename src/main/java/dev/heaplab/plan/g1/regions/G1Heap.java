package dev.heaplab.plan.g1.regions;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.Ledger;
import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.g1.evacuation.StaticsMirror;
import dev.heaplab.plan.g1.remset.CardLog;
import dev.heaplab.plan.g1.remset.CardSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The regions with their memory, and the cards that wait for a pause. All of G1's parts share it.
 */
public final class G1Heap {
  /** The objects that class sharing maps in, in regions beside those of the initial heap. */
  private static final long ARCHIVED_BYTES = 1200 << 10;

  public final G1Settings settings;
  public final HeapParts parts;
  public final HeapTables tables;
  public final NativeMemory memory;
  public final Shapes shapes;
  public final Counters counters;
  public final Regions regions;
  public final Bitmap marks;
  public final CardLog cardLog = new CardLog();
  public final StaticsMirror statics;

  /** All young regions are collected together, and so share one remembered set. */
  public final CardSet youngCardSet = new CardSet();

  public G1Heap(HeapParts parts, G1Settings settings) {
    this.settings = settings;
    this.parts = parts;
    tables = parts.heap();
    memory = parts.memory();
    shapes = tables.shapes();
    counters = parts.self().counters();
    regions = new Regions(tables);
    expand(
        regions.span(settings.heap().initialBytes())
            + (settings.classSharing() ? regions.span(ARCHIVED_BYTES) : 0));
    marks = tables.marks().asBitmap(memory);
    statics = new StaticsMirror(parts, Math.min(settings.permanentBytes(), settings.regionBytes()));
    long permanentEnd = Refs.HEAP_START + settings.permanentBytes();
    for (Region region : regions.run(0, regions.span(settings.permanentBytes()))) {
      regions.setKind(region, RegionKind.OLD);
      region.permanentEnd = Math.min(region.end, permanentEnd);
      region.top = region.permanentEnd;
      fill(region.bottom, region.top);
    }
  }

  /** Commits the lowest regions that are not, up to so many. */
  public void expand(int count) {
    commit(regions.lowestUncommitted(count));
  }

  /** Commits those of the regions that are not. */
  void commit(List<Region> wanted) {
    List<Region> added = wanted.stream().filter(region -> !regions.isCommitted(region)).toList();
    if (!added.isEmpty()) {
      added.forEach(region -> parts.committed().commit(region.bottom, region.end));
      regions.setCommitted(added, true);
    }
  }

  /** Gives up the highest free regions, up to so many. */
  public void shrink(int count) {
    List<Region> removed = regions.highestFree(count);
    regions.setCommitted(removed, false);
    removed.forEach(region -> parts.committed().uncommit(region.bottom, region.end));
  }

  /** Puts a free region to use. For any kind but eden, the heap grows if it must and can. */
  public @Nullable Region take(RegionKind kind) {
    if (kind != RegionKind.EDEN && regions.count(RegionKind.FREE) == 0) {
      expand(1);
    }
    Region region = regions.firstFreeFor(kind);
    if (region != null) {
      if (kind.isYoung()) {
        setCards(region, CardTable.YOUNG);
        region.cardSet = youngCardSet;
      }
      regions.setKind(region, kind);
    }
    return region;
  }

  /** Gives an object whose header is in place a run of regions, and fills the rest of the last. */
  public void placeHumongous(List<Region> run, long sizeBytes, @Nullable CardSet cardSet) {
    long object = run.getFirst().bottom;
    tables.bot().record(memory, object, object + sizeBytes);
    fill(object + sizeBytes, run.getLast().end);
    run.getFirst().add(1, sizeBytes);
    run.getFirst().cardSet = cardSet;
    for (Region region : run) {
      region.humongousStart = object;
      region.top = region.end;
      regions.setKind(region, RegionKind.HUMONGOUS);
    }
  }

  /** Frees a region, and with a humongous object's first region the others too. */
  public void free(Region first) {
    for (Region region :
        regions.run(first.index, first.startsHumongous() ? regions.span(first.objectBytes) : 1)) {
      if (region.kind.isOld()) {
        untrack(region);
      }
      setCards(region, CardTable.CLEAN);
      region.reset();
      regions.setKind(region, RegionKind.FREE);
    }
  }

  /** Drops an old region's remembered set, which any others of its group must drop as well. */
  public void untrack(Region region) {
    CardSet cardSet = region.cardSet;
    if (cardSet != null) {
      cardSet.clear();
      region.cardSet = null;
    }
  }

  public void setCards(Region region, byte value) {
    tables
        .cards()
        .fill(
            memory,
            tables.cards().indexOf(region.bottom),
            tables.cards().indexOf(region.end),
            value);
  }

  public int cardOf(long address) {
    return (int) tables.cards().indexOf(address);
  }

  public int shapeOf(long block) {
    return memory.getInt(block + Header.SHAPE_OFFSET);
  }

  /**
   * Makes a dead range parsable, with a whole header, of which no stale byte reads as forwarded.
   */
  public void fill(long from, long to) {
    if (from < to) {
      memory.putLong(from, Header.fresh(Shapes.free(to - from)));
      if (!regions.of(from).kind.isYoung()) {
        tables.bot().record(memory, from, to);
      }
    }
  }

  /** Gives the address of each slot of the objects that start in {@code [from, to)}. */
  public void forEachSlot(long from, long to, LongConsumer visitor) {
    long block = from;
    while (block < to) {
      int shape = shapeOf(block);
      long end = shapes.slotsEnd(block, shape);
      for (long slot = shapes.firstSlot(block, shape); slot < end; slot += Refs.BYTES) {
        visitor.accept(slot);
      }
      block += shapes.sizeBytes(shape);
    }
  }

  /** The bytes of all objects outside eden, live or dead. */
  public long objectBytes() {
    long bytes = 0;
    for (Region region : regions.inUse()) {
      bytes += region.objectBytes;
    }
    return bytes;
  }

  /** Brings the ledger up to date after a pause that has emptied eden. */
  public void settleAccounts() {
    Ledger ledger = parts.ledger();
    Counters totals = ledger.totals();
    counters.add(
        RECLAIMED_BYTES, totals.get(ALLOCATED_BYTES) - totals.get(RECLAIMED_BYTES) - objectBytes());
    settleOldCells();
    ledger.setPopulation(CellState.NEW_WHITE, objects(RegionKind::isYoung));
  }

  /** The grey cells are those on the collector's queue, once it has taken over the markers'. */
  public void settleOldCells() {
    int grey = parts.self().grey().stack().size();
    parts.ledger().absorb(counters);
    parts.ledger().setPopulation(CellState.NEW_GREY, grey);
    parts.ledger().setPopulation(CellState.NEW_BLACK, objects(RegionKind::isOld) - grey);
  }

  private long objects(Predicate<RegionKind> kinds) {
    long objects = 0;
    for (Region region : regions.inUse()) {
      objects += kinds.test(region.kind) ? region.objects : 0;
    }
    return objects;
  }

  /** Frees what is off-heap beside the heap's own memory. */
  public void close() {
    regions.forEach(this::untrack);
    youngCardSet.clear();
    cardLog.clear();
    parts.self().grey().stack().clear();
  }
}
