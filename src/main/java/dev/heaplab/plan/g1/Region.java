package dev.heaplab.plan.g1;

import dev.heaplab.metadata.RegionGrid;
import org.jspecify.annotations.Nullable;

/**
 * One region. Between pauses only a free one changes its kind, and only an eden or tenuring one its
 * top. The volatile fields are those that a marker or a refiner may then read.
 */
final class Region {
  final int index;
  final long bottom;
  final long end;

  volatile RegionKind kind = RegionKind.FREE;

  /** There are blocks up to here. */
  volatile long top;

  /** Top at mark start: the open cycle marks what lies below, and takes the rest as live. */
  long tams;

  /** The baseline lies below here, and no collection looks into it. */
  long permanentEnd;

  /** In a humongous region, the start of its object. */
  volatile long humongousStart;

  /** The remembered set of a region that is tracked. It may be shared with others. */
  volatile @Nullable CardSet cardSet;

  /** Outside eden, the objects that start here, live or dead, and their size. */
  long objects;

  long objectBytes;

  /** The bytes below the top that are known to be dead. */
  long garbageBytes;

  /** Whether it failed evacuation while so empty that the next pause should try again. */
  boolean retained;

  Region(int index, RegionGrid grid) {
    this.index = index;
    bottom = grid.startOf(index);
    end = grid.startOf(index + 1);
    reset();
  }

  /** Forgets its contents. */
  void reset() {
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

  long freeBytes() {
    return end - top;
  }

  /** What may be live, with the waste between it. */
  long liveBytes() {
    return top - bottom - garbageBytes;
  }

  boolean startsHumongous() {
    return humongousStart == bottom;
  }

  void add(long count, long bytes) {
    objects += count;
    objectBytes += bytes;
  }
}
