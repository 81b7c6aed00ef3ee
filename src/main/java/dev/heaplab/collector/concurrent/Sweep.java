package dev.heaplab.collector.concurrent;

import dev.heaplab.collector.FreeSpace;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.Bitmap;
import dev.heaplab.memory.NativeMemory;

/**
 * One sweep and what it found. It steps from mark bit to mark bit and makes each gap a free block,
 * so dead objects are never read and neighbours coalesce by themselves.
 */
final class Sweep {
  private final HeapParts parts;
  private final Heap heap;
  private final NativeMemory memory;
  private final Bitmap marks;
  private final FreeExtents extents = new FreeExtents();
  private long freeBytes;
  private long largestBytes;
  private long oldObjects;
  private long oldBlackObjects;

  private Sweep(HeapParts parts) {
    this.parts = parts;
    heap = parts.heap();
    memory = parts.memory();
    marks = heap.marks().asBitmap(memory);
  }

  static Sweep ofEmptyHeap(HeapParts parts) {
    Sweep sweep = new Sweep(parts);
    sweep.free(HeapLayout.START, parts.heap().layout().end());
    return sweep;
  }

  /** The sweep of a young cycle. Only this sweep's holes can hold new objects, and so dead ones. */
  Sweep sweepAllocated() {
    Sweep next = new Sweep(parts);
    next.oldObjects = oldObjects;
    for (int i = 0; i < extents.count(); i++) {
      long gap = next.sweepRange(extents.start(i), extents.cursor(i));
      next.growDown(gap, extents.cursor(i), extents.end(i));
    }
    return next;
  }

  /** The sweep of a full cycle. */
  Sweep sweepAll(long highWater) {
    Sweep next = new Sweep(parts);
    next.free(next.sweepRange(HeapLayout.START, highWater), heap.layout().end());
    return next;
  }

  /** Frees the gaps below each marked object, and returns the end of the last. */
  private long sweepRange(long from, long to) {
    long gap = from;
    for (long object = marks.nextSet(gap, to); object < to; object = marks.nextSet(gap, to)) {
      free(gap, object);
      long header = memory.getLong(object);
      oldObjects++;
      if (Header.state(header) == CellState.OLD_BLACK) {
        oldBlackObjects++;
      }
      gap = object + heap.shapes().sizeBytes(Header.shape(header));
    }
    return gap;
  }

  private void free(long from, long to) {
    for (long start = from; start < to; start += Shapes.MAX_FREE_BYTES) {
      long end = Math.min(to, start + Shapes.MAX_FREE_BYTES);
      heap.formatFree(memory, start, end);
      addExtent(start, end);
    }
  }

  /** Frees {@code [from, end)}, of which {@code [untouched, end)} is a free block already. */
  private void growDown(long from, long untouched, long end) {
    if (from < untouched) {
      Header.storeShape(memory, from, Shapes.free(end - from));
      heap.bot().moveStart(memory, untouched, from, end);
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
  long oldObjects() {
    return oldObjects;
  }

  /** The {@code OldBlack} objects in the ranges that were swept. */
  long oldBlackObjects() {
    return oldBlackObjects;
  }
}
