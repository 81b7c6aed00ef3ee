package dev.heaplab.collector.concurrent;

import dev.heaplab.collector.FreeSpace;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.MutatorState;
import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.Memory;
import java.util.Arrays;

/**
 * The one space of a concurrent heap: hands out the holes between old objects as allocation
 * buffers.
 */
final class SweptSpace {
  static final long NO_ROOM = 0;

  /** A buffer is given up for a new one only if less than this part of it would be wasted. */
  private static final int MAX_WASTE_DIVISOR = 32;

  private final HeapParts parts;
  private final BlockSplitter splitter;

  /**
   * Next fit, with a position for each power of two, so that a large object does not make the small
   * ones skip the holes that it cannot use.
   */
  private final int[] nextExtent = new int[Long.SIZE];

  private Sweep lastSweep;
  private volatile long takenBytes;
  private volatile long highWater = HeapLayout.START;

  SweptSpace(HeapParts parts) {
    this.parts = parts;
    splitter = new BlockSplitter(parts.heap());
    lastSweep = Sweep.ofEmptyHeap(parts);
  }

  /** Allocates from the mutator's buffer, from a new one, or on its own. */
  long allocate(MutatorState mutator, int shape, long bufferBytes) {
    Memory memory = mutator.participant.memory();
    Shapes shapes = parts.heap().shapes();
    long sizeBytes = shapes.sizeBytes(shape);
    if (sizeBytes > mutator.freeBytes()) {
      boolean alone = sizeBytes > bufferBytes / MAX_WASTE_DIVISOR;
      long start = take(memory, sizeBytes, alone ? sizeBytes : bufferBytes);
      if (start == NO_ROOM) {
        return NO_ROOM;
      }
      long end = start + shapes.sizeBytes(Header.loadShape(memory, start));
      // A walker reads nothing of a free block but its header, so this needs no ordering of its
      // own.
      parts.memory().zero(start + Refs.WORD_BYTES, end);
      if (alone) {
        Header.initialize(memory, start, shape);
        return start;
      }
      mutator.setBuffer(start, end);
    }
    long object = mutator.bump(sizeBytes);
    splitter.cutObject(memory, object, mutator.cursor, mutator.end, shape);
    return object;
  }

  /** Cuts a free block off a hole, and returns it. */
  private synchronized long take(Memory memory, long neededBytes, long preferredBytes) {
    FreeExtents extents = lastSweep.extents();
    int sizeClass = Long.numberOfLeadingZeros(neededBytes);
    int index = nextExtent[sizeClass];
    while (index < extents.count() && extents.end(index) - extents.cursor(index) < neededBytes) {
      index++;
    }
    nextExtent[sizeClass] = index;
    if (index == extents.count()) {
      return NO_ROOM;
    }
    long start = extents.cursor(index);
    long cut = Math.min(extents.end(index), start + Math.max(neededBytes, preferredBytes));
    splitter.cutFree(memory, start, cut, extents.end(index));
    extents.setCursor(index, cut);
    long taken = takenBytes;
    takenBytes = taken + cut - start;
    highWater = Math.max(cut, highWater);
    return start;
  }

  /** Frees what is unmarked, with the world stopped and no buffer in use. */
  Sweep sweep(boolean full) {
    Sweep previous = lastSweep;
    lastSweep = full ? previous.sweepAll(highWater) : previous.sweepAllocated();
    previous.extents().clear();
    Arrays.fill(nextExtent, 0);
    takenBytes = 0;
    return lastSweep;
  }

  /** The bytes given out as buffers since the last sweep. */
  long takenBytes() {
    return takenBytes;
  }

  /** Nothing has ever been allocated above this address. */
  long highWater() {
    return highWater;
  }

  long oldBytes() {
    return parts.heap().layout().heapBytes() - freeAfterSweep().bytes();
  }

  long freeBytes() {
    return freeAfterSweep().bytes() - takenBytes;
  }

  FreeSpace freeAfterSweep() {
    return lastSweep.freeSpace();
  }

  SpaceUsage usage() {
    long capacity = parts.heap().layout().heapBytes();
    return new SpaceUsage(
        "heap", 0, capacity, capacity - freeBytes(), HeapLayout.offsetOf(highWater));
  }

  void close() {
    lastSweep.extents().clear();
  }
}
