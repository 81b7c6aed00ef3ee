package dev.heaplab.plan.g1.regions;

import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.RegionGrid;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table of regions. It touches no heap memory, so the checker can use it as it is. Only those
 * that are committed are counted or iterated over; the others are free in name alone.
 */
@SuppressWarnings("EnumOrdinal") // only as an index in memory
public final class Regions implements Iterable<Region> {
  private final RegionGrid grid;
  private final Region[] regions;
  private final BitSet free = new BitSet();
  private final BitSet taken = new BitSet();
  private final BitSet uncommitted = new BitSet();
  private final int[] counts = new int[RegionKind.values().length];

  /** Replaced and never changed, since a mutator may commit while another thread reads. */
  private volatile List<Region> committed = List.of();

  /** With none committed. */
  public Regions(HeapTables heap) {
    grid = heap.regions();
    regions = new Region[grid.indexOf(heap.layout().end())];
    Arrays.setAll(regions, index -> new Region(index, grid));
    uncommitted.set(0, regions.length);
  }

  /** The most that the heap can have. */
  public int size() {
    return regions.length;
  }

  public int committed() {
    return committed.size();
  }

  public long committedBytes() {
    return committed() * grid.regionBytes();
  }

  /** Commits regions that are not, or uncommits free ones. */
  public synchronized void setCommitted(List<Region> changed, boolean isCommitted) {
    for (Region region : changed) {
      uncommitted.set(region.index, !isCommitted);
      free.set(region.index, isCommitted);
    }
    counts[RegionKind.FREE.ordinal()] += isCommitted ? changed.size() : -changed.size();
    committed = Stream.of(regions).filter(this::isCommitted).toList();
  }

  synchronized boolean isCommitted(Region region) {
    return !uncommitted.get(region.index);
  }

  /** Up to so many. */
  synchronized List<Region> lowestUncommitted(int count) {
    return uncommitted.stream().limit(count).mapToObj(this::get).toList();
  }

  /** Up to so many. */
  synchronized List<Region> highestFree(int count) {
    return free.stream().skip(Math.max(0, free.cardinality() - count)).mapToObj(this::get).toList();
  }

  public Region get(int index) {
    return regions[index];
  }

  public Region of(long address) {
    return regions[grid.indexOf(address)];
  }

  @Override
  public Iterator<Region> iterator() {
    return committed.iterator();
  }

  public Stream<Region> stream() {
    return committed.stream();
  }

  /** Those that are not free just now, lowest first. In a roomy heap they are few. */
  public synchronized Region[] inUse() {
    Region[] used = new Region[taken.cardinality()];
    int index = -1;
    for (int i = 0; i < used.length; i++) {
      index = taken.nextSetBit(index + 1);
      used[i] = regions[index];
    }
    return used;
  }

  public synchronized int count(RegionKind kind) {
    return counts[kind.ordinal()];
  }

  int youngCount() {
    return count(RegionKind.EDEN) + count(RegionKind.SURVIVOR);
  }

  /** Old and humongous regions, counted whole. */
  public long oldBytes() {
    return (count(RegionKind.OLD) + count(RegionKind.HUMONGOUS)) * grid.regionBytes();
  }

  public synchronized void setKind(Region region, RegionKind kind) {
    counts[region.kind.ordinal()]--;
    counts[kind.ordinal()]++;
    free.set(region.index, kind == RegionKind.FREE);
    taken.set(region.index, kind != RegionKind.FREE);
    region.kind = kind;
  }

  /** Young regions come from the top of the heap, and old ones from the bottom. */
  synchronized @Nullable Region firstFreeFor(RegionKind kind) {
    int index = kind.isYoung() ? free.previousSetBit(regions.length) : free.nextSetBit(0);
    return index < 0 ? null : regions[index];
  }

  /** The lowest run of so many free regions; or else of free and uncommitted ones; or none. */
  synchronized List<Region> firstVacantRun(int length) {
    List<Region> run = firstRun(free, length);
    if (run.isEmpty()) {
      BitSet vacant = (BitSet) free.clone();
      vacant.or(uncommitted);
      return firstRun(vacant, length);
    }
    return run;
  }

  private List<Region> firstRun(BitSet among, int length) {
    for (int first = among.nextSetBit(0);
        first >= 0;
        first = among.nextSetBit(among.nextClearBit(first))) {
      if (among.nextClearBit(first) - first >= length) {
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
