package dev.heaplab.plan.g1.marking;

import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.plan.g1.evacuation.CollectionSet;
import dev.heaplab.plan.g1.evacuation.StaticsMirror;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.g1.remset.CardRefiner;
import dev.heaplab.plan.g1.remset.CardSet;
import java.util.ArrayList;
import java.util.List;

/** What remark and cleanup make of finished marking. One instance serves one cycle. */
public final class Liveness {
  private final G1Heap heap;
  private final Regions regions;
  private boolean needsRebuild;

  public Liveness(G1Heap heap) {
    this.heap = heap;
    regions = heap.regions;
  }

  public static boolean isLive(G1Heap heap, long object) {
    return !heap.regions.isBelowTams(object) || heap.marks.get(object);
  }

  /**
   * Turns dead objects into fillers, frees the regions that have nothing live, and returns the old
   * regions that are empty enough to be worth collecting.
   */
  public List<Region> reclaim() {
    heap.parts
        .roots()
        .sweepWeak(
            new WeakRoots.Fates(
                true,
                ref -> isLive(heap, Refs.address(ref)) ? ref : Refs.NULL,
                ref -> regions.of(Refs.address(ref)).kind.isOld()));
    long bytesBefore = heap.objectBytes();
    long thresholdBytes =
        heap.settings.regionBytes() * heap.settings.mixed().liveThresholdPercent() / 100;
    List<Region> sparse = new ArrayList<>();
    for (Region region : regions) {
      if (region.startsHumongous()) {
        reclaimHumongous(region);
      } else if (region.kind == RegionKind.OLD) {
        scrub(region);
        if (region.liveBytes() == 0) {
          heap.free(region);
        } else if (region.cardSet == null && region.liveBytes() < thresholdBytes) {
          needsRebuild = true;
          sparse.add(region);
        }
      }
    }
    heap.counters.add(RECLAIMED_BYTES, bytesBefore - heap.objectBytes());
    heap.settleOldCells();
    return sparse;
  }

  private void reclaimHumongous(Region first) {
    if (!isLive(heap, first.bottom)) {
      heap.free(first);
    } else if (first.cardSet == null && CollectionSet.isPrimitiveArray(heap, first)) {
      // A full collection has untracked it, and eager reclaim needs its remembered set.
      first.cardSet = new CardSet();
      needsRebuild = true;
    }
  }

  private void scrub(Region region) {
    if (region.tams == region.bottom) {
      return;
    }
    heap.memory.stopIfAbandoned();
    region.garbageBytes = 0;
    long gap = region.permanentEnd;
    while (gap < region.tams) {
      long live = heap.marks.nextSet(gap, region.tams);
      forget(region, gap, live);
      gap = live < region.tams ? live + heap.shapes.sizeBytes(heap.shapeOf(live)) : live;
    }
  }

  private void forget(Region region, long from, long to) {
    long block = from;
    while (block < to) {
      int shape = heap.shapeOf(block);
      if (!Shapes.isFree(shape)) {
        region.add(-1, -heap.shapes.sizeBytes(shape));
      }
      block += heap.shapes.sizeBytes(shape);
    }
    heap.fill(from, to);
    region.garbageBytes += to - from;
  }

  /**
   * Fills the remembered sets of the regions that have just become tracked, and so all the others.
   */
  public void rebuild() {
    if (!needsRebuild) {
      return;
    }
    if (heap.statics.layOut()) {
      for (long slot = StaticsMirror.FIRST_SLOT; slot < heap.statics.end(); slot += Refs.BYTES) {
        remember(slot, StaticsMirror.FIRST_SLOT);
      }
    }
    for (Region region : regions) {
      if (region.kind == RegionKind.OLD || region.startsHumongous()) {
        heap.memory.stopIfAbandoned();
        heap.forEachSlot(region.bottom, region.top, slot -> remember(slot, slot));
      }
    }
  }

  private void remember(long slot, long cardAnchor) {
    CardSet target = CardRefiner.setToJoin(regions, regions.of(slot), heap.memory.getInt(slot));
    if (target != null) {
      target.add(heap.cardOf(cardAnchor));
    }
  }
}
