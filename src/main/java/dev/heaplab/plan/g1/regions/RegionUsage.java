package dev.heaplab.plan.g1.regions;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.plan.g1.G1Counters;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The regions as readers see them. */
@SuppressWarnings("EnumOrdinal") // only as an index in memory
public final class RegionUsage {
  private RegionUsage() {}

  /** A range for each region, but one for all those of a humongous object. */
  public static List<SpaceUsage> ranges(Regions regions) {
    List<SpaceUsage> ranges = new ArrayList<>();
    for (Region region : regions) {
      SpaceKind space = region.kind.space();
      long regionBytes = region.end - region.bottom;
      long extentBytes = region.top - region.bottom;
      if (region.startsHumongous()) {
        long runBytes = regions.span(region.objectBytes) * regionBytes;
        ranges.add(space.usage(region.bottom, runBytes, region.objectBytes, runBytes));
      } else if (region.kind != RegionKind.HUMONGOUS) {
        ranges.add(space.usage(region.bottom, regionBytes, extentBytes, extentBytes));
      }
    }
    return ranges;
  }

  /** The regions of each kind together. They lie anywhere, so the sums have no offset or extent. */
  public static List<SpaceUsage> spaces(Regions regions, long regionBytes) {
    long[] usedBytes = usedBytesByKind(regions);
    List<SpaceUsage> spaces = new ArrayList<>();
    for (RegionKind kind : RegionKind.values()) {
      long capacityBytes = regions.count(kind) * regionBytes;
      spaces.add(kind.space().usage(Refs.HEAP_START, capacityBytes, usedBytes[kind.ordinal()], 0));
    }
    return List.copyOf(spaces);
  }

  public static long usedBytes(Regions regions, RegionKind kind) {
    return regions.count(kind) == 0 ? 0 : usedBytesByKind(regions)[kind.ordinal()];
  }

  private static long[] usedBytesByKind(Regions regions) {
    long[] usedBytes = new long[RegionKind.values().length];
    for (Region region : regions.inUse()) {
      RegionKind kind = region.kind;
      usedBytes[kind.ordinal()] +=
          kind == RegionKind.HUMONGOUS ? region.objectBytes : region.top - region.bottom;
    }
    return usedBytes;
  }

  static long humongousWasteBytes(Regions regions, long regionBytes) {
    return Math.max(
        0,
        regions.count(RegionKind.HUMONGOUS) * regionBytes
            - usedBytes(regions, RegionKind.HUMONGOUS));
  }

  public static Map<Counter, Long> levels(Regions regions, long regionBytes) {
    Map<Counter, Long> levels = new LinkedHashMap<>();
    levels.put(G1Counters.REGION_BYTES, regionBytes);
    G1Counters.REGIONS.forEach((kind, counter) -> levels.put(counter, (long) regions.count(kind)));
    levels.put(G1Counters.HUMONGOUS_WASTE_BYTES, humongousWasteBytes(regions, regionBytes));
    return levels;
  }

  /** Says why there is no room, since with regions a heap that looks half empty may have none. */
  public static SimulatedOutOfMemoryException outOfMemory(G1Heap heap, long sizeBytes) {
    Regions regions = heap.regions;
    long regionBytes = heap.settings.regionBytes();
    String need =
        heap.settings.isHumongous(sizeBytes)
            ? "; it is humongous and needs a run of %d free regions, but the longest is %d"
                .formatted(regions.span(sizeBytes), regions.longestFreeRun())
            : "";
    return new SimulatedOutOfMemoryException(
        "the simulated heap has no room for an object of %d bytes%s. %d of its %d regions are free; objects take %d of its %d bytes, and humongous ones waste %d more"
            .formatted(
                sizeBytes,
                need,
                regions.count(RegionKind.FREE),
                regions.committed(),
                heap.objectBytes(),
                heap.settings.heapBytes(),
                humongousWasteBytes(regions, regionBytes)));
  }
}
