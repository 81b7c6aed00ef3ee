package dev.heaplab.plan.g1.regions;

import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.plan.g1.remset.CardSet;
import org.jspecify.annotations.Nullable;

/**
 * One region. Between pauses only a free one changes its kind, and only an eden or tenuring one its
 * top. The volatile fields are those that a marker or a refiner may then read.
 */
public final class Region {
  public final int index;
  public final long bottom;
  public final long end;

  public volatile RegionKind kind = RegionKind.FREE;

  /** There are blocks up to here. */
  public volatile long top;

  /** Top at mark start: the open cycle marks what lies below, and takes the rest as live. */
  public long tams;

  /** The baseline lies below here, and no collection looks into it. */
  public long permanentEnd;

  /** In a humongous region, the start of its object. */
  public volatile long humongousStart;

  /** The remembered set of a region that is tracked. It may be shared with others. */
  public volatile @Nullable CardSet cardSet;

  /** Outside eden, the objects that start here, live or dead, and their size. */
  long objects;

  public long objectBytes;

  /** The bytes below the top that are known to be dead. */
  public long garbageBytes;

  /** Whether it failed evacuation while so empty that the next pause should try again. */
  public boolean retained;

  Region(int index, RegionGrid grid) {
    this.index = index;
    bottom = grid.startOf(index);
    end = grid.startOf(index + 1);
    reset();
  }

  /** Forgets its contents. */
  public void reset() {
    top = bottom;
    tams = bottom;
    permanentEnd = bottom;
    humongousStart = 0;
    cardSet = null;
    objects = 0;
    objectBytes = 0;
    garbageBytes = 0;
    retained = false;
  }

  public long freeBytes() {
    return end - top;
  }

  /** What may be live, with the waste between it. */
  public long liveBytes() {
    return top - bottom - garbageBytes;
  }

  public boolean startsHumongous() {
    return humongousStart == bottom;
  }

  public void add(long count, long bytes) {
    objects += count;
    objectBytes += bytes;
  }
}
