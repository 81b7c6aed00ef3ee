package dev.heaplab.heap.space;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceUsage;
import java.util.Arrays;

/**
 * A space whose objects never move: hands out the holes between them as allocation buffers.
 *
 * <p>A header can describe only {@link Shapes#MAX_FREE_BYTES} of free space, so a larger hole is
 * several free blocks. The seams between them are block starts, which may vanish only in a pause.
 */
public final class SweptSpace {
  /** In place of an address: the room is there, but it takes {@link #allocateAlone}. */
  public static final long AT_SEAM = -1;

  /** A buffer is given up for a new one only if less than this part of it would be wasted. */
  private static final int MAX_WASTE_DIVISOR = 32;

  private final HeapTables heap;
  private final NativeMemory plain;
  private final BlockSplitter splitter;

  /**
   * Next fit, with a position for each power of two, so that a large object does not make the small
   * ones skip the holes that it cannot use.
   */
  private final int[] nextExtent = new int[Long.SIZE];

  private SweepPass lastSweep;
  private volatile long takenBytes;
  private volatile long highWater = Refs.HEAP_START;

  public SweptSpace(HeapTables heap, NativeMemory plain) {
    this.heap = heap;
    this.plain = plain;
    splitter = new BlockSplitter(heap);
    lastSweep = SweepPass.ofEmptyHeap(heap, plain);
  }

  /** Allocates from the mutator's buffer, from a new one, or on its own. */
  public long allocate(MutatorState mutator, int shape, long bufferBytes) {
    Memory memory = mutator.participant.memory();
    Shapes shapes = heap.shapes();
    long sizeBytes = shapes.sizeBytes(shape);
    if (sizeBytes > mutator.freeBytes()) {
      boolean alone = sizeBytes > bufferBytes / MAX_WASTE_DIVISOR;
      long start = take(memory, sizeBytes, alone ? sizeBytes : bufferBytes);
      if (start == NO_ROOM || start == AT_SEAM) {
        return start;
      }
      long end = blockEnd(memory, start);
      // A walker reads only a free block's header, so this needs no ordering of its own.
      plain.zero(start + Refs.WORD_BYTES, end);
      if (alone) {
        Header.initialize(memory, start, shape);
        return start;
      }
      mutator.setBuffer(start, end);
    }
    long object = mutator.bump(sizeBytes);
    splitter.cutObject(memory, object, mutator.cursor(), mutator.end, shape);
    return object;
  }

  /** Allocates with the world stopped and without a buffer, across any seams. */
  public long allocateAlone(int shape) {
    long sizeBytes = heap.shapes().sizeBytes(shape);
    int index = nextFit(sizeBytes);
    if (index < 0) {
      return NO_ROOM;
    }
    long start = lastSweep.extents().cursor(index);
    long end = start + sizeBytes;
    long seam = start;
    while (seam < end) {
      seam = blockEnd(plain, seam);
    }
    plain.zero(start, end);
    Header.initialize(plain, start, shape);
    heap.bot().record(plain, start, end);
    heap.formatFree(plain, end, seam);
    use(index, end);
    return start;
  }

  /** Cuts a free block off a hole, and returns it. */
  private synchronized long take(Memory memory, long neededBytes, long preferredBytes) {
    int index = nextFit(neededBytes);
    if (index < 0) {
      return NO_ROOM;
    }
    long start = lastSweep.extents().cursor(index);
    long end = blockEnd(memory, start);
    if (start + neededBytes > end) {
      return AT_SEAM;
    }
    long cut = Math.min(end, start + Math.max(neededBytes, preferredBytes));
    splitter.cutFree(memory, start, cut, end);
    use(index, cut);
    return start;
  }

  /** The index of a hole that is large enough, or -1. */
  private int nextFit(long neededBytes) {
    FreeExtents extents = lastSweep.extents();
    int sizeClass = Long.numberOfLeadingZeros(neededBytes);
    int index = nextExtent[sizeClass];
    while (index < extents.count() && extents.end(index) - extents.cursor(index) < neededBytes) {
      index++;
    }
    nextExtent[sizeClass] = index;
    return index < extents.count() ? index : -1;
  }

  private long blockEnd(Memory memory, long block) {
    return block + heap.shapes().sizeBytes(Header.loadShape(memory, block));
  }

  private void use(int index, long upTo) {
    long taken = takenBytes;
    takenBytes = taken + upTo - lastSweep.extents().cursor(index);
    lastSweep.extents().setCursor(index, upTo);
    highWater = Math.max(upTo, highWater);
  }

  /** How many bytes of objects are sure to fit a hole, whatever the ends of buffers waste. */
  public static long usable(long holeBytes) {
    return holeBytes - 2 * holeBytes / MAX_WASTE_DIVISOR;
  }

  /** Frees what is unmarked, with the world stopped and no buffer in use. */
  public SweepPass sweep(boolean full) {
    SweepPass previous = lastSweep;
    lastSweep = full ? previous.sweepAll(highWater) : previous.sweepAllocated();
    previous.extents().clear();
    Arrays.fill(nextExtent, 0);
    takenBytes = 0;
    return lastSweep;
  }

  /** The bytes given out as buffers since the last sweep. */
  public long takenBytes() {
    return takenBytes;
  }

  /** Nothing has ever been allocated above this address. */
  public long highWater() {
    return highWater;
  }

  public long oldBytes() {
    return heap.layout().heapBytes() - freeAfterSweep().bytes();
  }

  public long freeBytes() {
    return freeAfterSweep().bytes() - takenBytes;
  }

  public FreeSpace freeAfterSweep() {
    return lastSweep.freeSpace();
  }

  public SpaceUsage usage(SpaceKind kind) {
    long capacity = heap.layout().heapBytes();
    return kind.usage(Refs.HEAP_START, capacity, capacity - freeBytes(), Refs.offsetOf(highWater));
  }

  public void close() {
    lastSweep.extents().clear();
  }
}
