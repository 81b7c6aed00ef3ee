package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.FreeSpace;

/**
 * One sweep and what it found. It steps from mark bit to mark bit and makes each gap a free block,
 * so dead objects are never read and neighbours coalesce by themselves.
 */
public final class SweepPass {

  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  private final HeapTables heap;
  private final NativeMemory memory;
  private final Bitmap marks;
  private final FreeExtents extents = new FreeExtents();
  private long freeBytes;
  private long largestBytes;
  private long oldObjects;
  private long oldBlackObjects;

  private SweepPass(HeapTables heap, NativeMemory memory) {
    this.heap = heap;
    this.memory = memory;
    marks = heap.marks().asBitmap(memory);
  }

  static SweepPass ofEmptyHeap(HeapTables heap, NativeMemory memory) {
    SweepPass sweep = new SweepPass(heap, memory);
    sweep.free(Refs.HEAP_START, heap.layout().end());
    return sweep;
  }

  /** The sweep of a young cycle. Only this sweep's holes can hold new objects, and so dead ones. */
  SweepPass sweepAllocated() {
    SweepPass next = new SweepPass(heap, memory);
    next.oldObjects = oldObjects;
    for (int i = 0; i < extents.count(); i++) {
      long gap = next.sweepRange(extents.start(i), extents.cursor(i));
      next.growDown(gap, extents.cursor(i), extents.end(i));
    }
    return next;
  }

  /** The sweep of a full cycle. */
  SweepPass sweepAll(long highWater) {
    SweepPass next = new SweepPass(heap, memory);
    next.free(next.sweepRange(Refs.HEAP_START, highWater), heap.layout().end());
    return next;
  }

  /** Frees the gaps below each marked object, and returns the end of the last. */
  private long sweepRange(long from, long to) {
    long gap = from;
    for (long object = marks.nextSet(gap, to); object < to; object = marks.nextSet(gap, to)) {
      free(gap, object);
      long header = memory.getLong(object);
      if (++oldObjects % OBJECTS_BETWEEN_POLLS == 0) {
        memory.stopIfAbandoned();
      }
      if (Header.state(header) == CellState.OLD_BLACK) {
        oldBlackObjects++;
      }
      gap = object + heap.shapes().sizeBytes(Header.shape(header));
    }
    return gap;
  }

  private void free(long from, long to) {
    if (from < to) {
      heap.formatFree(memory, from, to);
      addExtent(from, to);
    }
  }

  /** Frees {@code [from, end)}, of which {@code [untouched, end)} is free already. */
  private void growDown(long from, long untouched, long end) {
    if (from < untouched) {
      long blockEnd =
          untouched == end
              ? end
              : untouched + heap.shapes().sizeBytes(Header.loadShape(memory, untouched));
      if (blockEnd - from <= Shapes.MAX_FREE_BYTES) {
        Header.storeShape(memory, from, Shapes.free(blockEnd - from));
        heap.bot().moveStart(memory, untouched, from, blockEnd);
      } else {
        heap.formatFree(memory, from, untouched);
      }
    }
    if (from < end) {
      addExtent(from, end);
    }
  }

  private void addExtent(long start, long end) {
    extents.add(start, end);
    freeBytes += end - start;
    largestBytes = Math.max(largestBytes, end - start);
  }

  FreeExtents extents() {
    return extents;
  }

  FreeSpace freeSpace() {
    return FreeSpace.of(freeBytes, extents.count(), largestBytes);
  }

  /** All the marked objects of the heap. */
  public long oldObjects() {
    return oldObjects;
  }

  /** The {@code OldBlack} objects in the ranges that were swept. */
  public long oldBlackObjects() {
    return oldBlackObjects;
  }
}
