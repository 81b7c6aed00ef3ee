package dev.heaplab.plan.g1.regions;

import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.RegionGrid;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of regions. It touches no heap memory, so the checker can use it as it is. */
public final class Regions implements Iterable<Region> {
  private final RegionGrid grid;
  private final Region[] regions;
  private final BitSet free = new BitSet();
  private final Map<RegionKind, Integer> counts = new EnumMap<>(RegionKind.class);

  public Regions(HeapTables heap) {
    grid = heap.regions();
    regions = new Region[grid.indexOf(heap.layout().end())];
    Arrays.setAll(regions, index -> new Region(index, grid));
    free.set(0, regions.length);
    counts.put(RegionKind.FREE, regions.length);
  }

  public int size() {
    return regions.length;
  }

  public Region get(int index) {
    return regions[index];
  }

  public Region of(long address) {
    return regions[grid.indexOf(address)];
  }

  @Override
  public Iterator<Region> iterator() {
    return Arrays.asList(regions).iterator();
  }

  public Stream<Region> stream() {
    return Stream.of(regions);
  }

  public synchronized int count(RegionKind kind) {
    return counts.getOrDefault(kind, 0);
  }

  int youngCount() {
    return count(RegionKind.EDEN) + count(RegionKind.SURVIVOR);
  }

  /** Old and humongous regions, counted whole. */
  public long oldBytes() {
    return (count(RegionKind.OLD) + count(RegionKind.HUMONGOUS)) * grid.regionBytes();
  }

  public synchronized void setKind(Region region, RegionKind kind) {
    counts.merge(region.kind, -1, Integer::sum);
    counts.merge(kind, 1, Integer::sum);
    free.set(region.index, kind == RegionKind.FREE);
    region.kind = kind;
  }

  /** Young regions come from the top of the heap, and old ones from the bottom. */
  synchronized @Nullable Region firstFreeFor(RegionKind kind) {
    int index = kind.isYoung() ? free.previousSetBit(regions.length) : free.nextSetBit(0);
    return index < 0 ? null : regions[index];
  }

  /** The lowest run of so many free regions, or none. */
  synchronized List<Region> firstFreeRun(int length) {
    for (int first = free.nextSetBit(0);
        first >= 0;
        first = free.nextSetBit(free.nextClearBit(first))) {
      if (free.nextClearBit(first) - first >= length) {
        return run(first, length);
      }
    }
    return List.of();
  }

  synchronized int longestFreeRun() {
    int longest = 0;
    for (int first = free.nextSetBit(0);
        first >= 0;
        first = free.nextSetBit(free.nextClearBit(first))) {
      longest = Math.max(longest, free.nextClearBit(first) - first);
    }
    return longest;
  }

  public List<Region> run(int first, int length) {
    return Arrays.asList(regions).subList(first, first + length);
  }

  /** How many regions a humongous object takes. */
  public int span(long sizeBytes) {
    return (int) Math.ceilDiv(sizeBytes, grid.regionBytes());
  }

  /** Whether marking has to find an object, which is otherwise live in any case. */
  public boolean isBelowTams(long object) {
    return object < of(object).tams;
  }
}
