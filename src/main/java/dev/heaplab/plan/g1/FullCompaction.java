package dev.heaplab.plan.g1;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;

import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.shared.Forwarding;
import dev.heaplab.plan.shared.SlidingCompaction;
import dev.heaplab.plan.shared.SlidingCompaction.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One full collection: which regions slide, and to where. Every survivor ends up old. */
final class FullCompaction {
  private final G1Heap heap;
  private final Regions regions;
  private final SlidingCompaction compaction;

  /** A last resort skips no region, and moves humongous objects too. */
  private final boolean lastResort;

  /** By region: what it will hold. It has none for a region that no small object moves into. */
  private final Map<Region, BumpSpace> destinations = new HashMap<>();

  FullCompaction(G1Heap heap, boolean lastResort) {
    this.heap = heap;
    this.lastResort = lastResort;
    regions = heap.regions;
    List<Range> ranges =
        regions.stream()
            .map(FullCompaction::contents)
            .filter(each -> each.from() < each.to())
            .toList();
    compaction = new SlidingCompaction(heap.parts, ranges, Long.MAX_VALUE);
  }

  /** A humongous object belongs to its first region. */
  private static Range contents(Region region) {
    return region.kind == RegionKind.HUMONGOUS
        ? new Range(region.bottom, region.bottom + region.objectBytes)
        : new Range(region.permanentEnd, region.top);
  }

  /** {@code poll} is called now and then, when throwing leaves the heap as it was. */
  void mark(Runnable poll) {
    compaction.mark(poll);
  }

  void compact(CollectionTimer timer) {
    regions.stream()
        .filter(region -> region.startsHumongous() && !compaction.live().get(region.bottom))
        .forEach(heap::free);
    List<Region> skipped = new ArrayList<>();
    List<Region> sliding = new ArrayList<>();
    regions.stream()
        .filter(region -> region.kind != RegionKind.HUMONGOUS)
        .forEach(region -> (isSkipped(region) ? skipped : sliding).add(region));
    skipped.forEach(region -> compaction.keepDeadSpace(region.permanentEnd, region.top));
    Forwarding forwarding = compaction.plan();
    skipped.forEach(region -> pack(List.of(region), forwarding));
    planHumongous(pack(sliding, forwarding), forwarding);
    timer.endPhase("plan");

    regions.forEach(this::empty);
    List<Region> humongous = new ArrayList<>();
    compaction.slide(
        forwarding,
        (object, sizeBytes) -> {
          if (heap.settings.isHumongous(sizeBytes)) {
            humongous.add(regions.of(object));
          } else {
            regions.of(object).add(1, sizeBytes);
          }
        });
    humongous.forEach(this::placeHumongous);
    heap.cardLog.clear();
    heap.youngCardSet.clear();
    heap.counters.increment(FULL_COLLECTIONS);
    heap.settleAccounts();
    timer.endPhase("compact");
  }

  /** A region that is nearly all live is left alone. */
  private boolean isSkipped(Region region) {
    long regionWords = heap.settings.regionBytes() / Refs.WORD_BYTES;
    long densestWords = regionWords * (100 - heap.settings.deadRatio()) / 100;
    long liveBytes = region.permanentEnd - region.bottom;
    if (region.top > region.permanentEnd) {
      liveBytes += compaction.live().setBytes(region.permanentEnd, region.top);
    }
    return !lastResort && liveBytes > densestWords * Refs.WORD_BYTES;
  }

  /**
   * Slides the objects of these regions down among them. One that does not fit starts the next
   * region, and nothing goes back. Returns the index after the last region that is filled.
   */
  private int pack(List<Region> sliding, Forwarding forwarding) {
    int target = 0;
    for (Region region : sliding) {
      long rest = region.permanentEnd;
      while (rest < region.top
          && (rest = forwarding.pack(rest, region.top, destination(sliding.get(target))))
              < region.top) {
        target++;
      }
    }
    return sliding.isEmpty() ? regions.size() : sliding.get(target).index + 1;
  }

  private BumpSpace destination(Region region) {
    return destinations.computeIfAbsent(
        region, _ -> new BumpSpace(region.permanentEnd, region.end - region.permanentEnd));
  }

  /**
   * In a last resort, each from {@code firstIndex} on goes to the lowest run of vacant regions that
   * is long enough, or that touches its own start. Any other stays.
   */
  private void planHumongous(int firstIndex, Forwarding forwarding) {
    BitSet vacant = new BitSet();
    for (Region region : regions) {
      boolean movable = lastResort && region.index >= firstIndex;
      if (region.startsHumongous()) {
        int first = movable ? takeRun(vacant, region) : region.index;
        forwarding.pack(
            region.bottom,
            contents(region).to(),
            new BumpSpace(regions.get(first).bottom, region.objectBytes));
      } else if (movable
          && region.kind != RegionKind.HUMONGOUS
          && region.permanentEnd == region.bottom) {
        vacant.set(region.index);
      }
    }
  }

  private int takeRun(BitSet vacant, Region own) {
    int span = regions.span(own.objectBytes);
    vacant.set(own.index, own.index + span);
    int first = vacant.nextSetBit(0);
    while (vacant.nextClearBit(first) - first < span) {
      first = vacant.nextSetBit(vacant.nextClearBit(first));
    }
    vacant.clear(first, first + span);
    return first;
  }

  /** Makes a region what it will be once the small objects have moved, but for their count. */
  private void empty(Region region) {
    long permanentEnd = region.permanentEnd;
    BumpSpace destination = destinations.get(region);
    heap.untrack(region);
    heap.setCards(region, CardTable.CLEAN);
    region.reset();
    region.permanentEnd = permanentEnd;
    region.top = destination == null ? permanentEnd : destination.top();
    regions.setKind(region, region.top > region.bottom ? RegionKind.OLD : RegionKind.FREE);
  }

  private void placeHumongous(Region first) {
    long sizeBytes = heap.shapes.sizeBytes(heap.shapeOf(first.bottom));
    heap.placeHumongous(regions.run(first.index, regions.span(sizeBytes)), sizeBytes, null);
  }
}
