package dev.heaplab.runtime;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.SlotLayout;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.plan.shared.BufferAllocator;

/**
 * Allocates many objects of one small shape with no work for each, at the addresses and with the
 * counts that they would have one by one. Until they are parted, they are one dead object, so the
 * heap stays parsable. Neighbouring blocks share that, since each header is a cache miss.
 */
public final class Bulk {
  /** The dead object must have a small shape. */
  static final int MAX_BLOCK_BYTES = 128 << 10;

  private static final int MOST_FILLED_BYTES = 512;

  private final MutatorState state;
  private final NativeMemory memory;
  private final Shapes shapes;
  private final SlotLayout slots;
  private final boolean possible;

  Bulk(Run run, MutatorState state) {
    this.state = state;
    memory = run.parts().memory();
    shapes = run.parts().heap().shapes();
    slots = shapes.slotLayout();
    // Where a collector sweeps, the sizes of dead objects decide where later ones fit.
    possible = run.collector().cutter().isEmpty();
  }

  /** If not, {@link #take} takes nothing. */
  public boolean isPossible() {
    return possible;
  }

  /** Where the next block will start. */
  public int next() {
    return Refs.of(state.cursor());
  }

  /**
   * Allocates as many of the objects as the mutator's buffer holds, and returns how many. It never
   * collects. After 0, an ordinary allocation brings a new buffer.
   */
  public int take(int shape, int count) {
    if (!possible || !Shapes.isSmall(shape)) {
      return 0;
    }
    int sizeBytes = Shapes.smallSizeBytes(shape);
    int roomBytes = (int) Math.min(MAX_BLOCK_BYTES, state.bytesWithinLimit());
    int taken = Math.min(count, roomBytes / sizeBytes);
    if (taken <= 0) {
      return 0;
    }
    long block = state.takeObject(taken * sizeBytes);
    state.newObjects += taken - 1;
    if (block != state.bulkEnd || state.cursor() - state.bulkStart > MAX_BLOCK_BYTES) {
      state.bulkStart = block;
    }
    state.bulkEnd = state.cursor();
    makeDead(state.bulkStart, state.bulkEnd);
    return taken;
  }

  /** The dead object that holds the block which was taken last. */
  public int holder() {
    return Refs.of(state.bulkStart);
  }

  private void makeDead(long from, long to) {
    if (from < to) {
      memory.putLong(from, Header.fresh(shapes.instanceOfSize(0, to - from)));
    }
  }

  /**
   * After an ordinary allocation, fills a new buffer that has no room for one more of the shape. G1
   * would offer that same end of a region again and again, until a smaller object came.
   */
  public void fillIfTooSmall(int shape) {
    if (state.freeBytes() < Math.min(MOST_FILLED_BYTES, shapes.sizeBytes(shape))) {
      take(shapes.instance(0, 0), Integer.MAX_VALUE);
    }
  }

  /** Parts the block that was taken last into its objects, whose slots are null. */
  public void part(int block, int shape) {
    long start = Refs.address(block);
    long end = state.bulkEnd;
    makeDead(state.bulkStart, start);
    state.bulkEnd = MutatorState.NO_ROOM;
    if (Shapes.smallSlotCount(shape) > Long.BYTES / Refs.BYTES) {
      memory.zero(start, end);
    }
    int sizeBytes = Shapes.smallSizeBytes(shape);
    // With under two slots, this word takes some of the header along, which is written next.
    long lastWord = shapes.slotsEnd(0, shape) - Long.BYTES;
    NativeMemory.View view = memory.view();
    for (long object = start; object != end; object += sizeBytes) {
      view.putLong(object + lastWord, 0);
      view.putLong(object, Header.fresh(shape));
    }
  }

  /** Whether an array is so new that {@link #initialize} may be used on it. */
  public boolean isNew(int array) {
    return possible && state.hasJustMade(Refs.address(array));
  }

  /**
   * Makes a row of null elements refer to a row of objects. A barrier has nothing to record of a
   * new array, so this leaves it out, as a JIT does.
   */
  public void initialize(int array, int index, int count, int firstObject, int shape) {
    NativeMemory.View view = memory.view();
    int step = Refs.of(Shapes.smallSizeBytes(shape));
    long slot = slots.element(Refs.address(array), index);
    long end = slot + (long) count * Refs.BYTES;
    for (int object = firstObject; slot != end; slot += Refs.BYTES, object += step) {
      view.putInt(slot, object);
    }
    state.newStores += count;
  }

  /**
   * As a collection begins, parts an earlier block into its objects. The first slot of each refers
   * to the one before. Returns the last.
   *
   * @param holder what {@link #holder} was when the block had been taken
   */
  public int chain(int holder, int block, int shape, int count) {
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long object = Refs.address(block);
    cutOut(Refs.address(holder), object, object + (long) count * sizeBytes);
    long linkOffset = shapes.firstSlot(0, shape);
    int previous = Refs.NULL;
    for (int i = 0; i < count; i++, object += sizeBytes) {
      BufferAllocator.initialize(slots, memory, object, shape);
      memory.putInt(object + linkOffset, previous);
      previous = Refs.of(object);
    }
    return previous;
  }

  /** Other blocks may have been cut out of the holder before. */
  private void cutOut(long holder, long from, long to) {
    long start = holder;
    long end = holder;
    while (end <= from) {
      start = end;
      end += shapes.sizeBytes(Header.loadShape(memory, start));
    }
    makeDead(start, from);
    makeDead(to, end);
  }
}
