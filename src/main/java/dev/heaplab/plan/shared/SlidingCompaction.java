package dev.heaplab.plan.shared;

import static dev.heaplab.heap.stats.Counter.MARKED_OBJECTS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.stats.Counters;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One full collection. It marks every word of every live object; its collector then says which dead
 * space stays and where the live objects go; and one pass updates and moves them. Those that land
 * in old are black, and have their BOT entries.
 */
public final class SlidingCompaction {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  /** Addresses that hold objects. No two ranges share a cell of the mark bitmap. */
  public record Range(long from, long to) {}

  /** Hears of each object once it is in its new place. */
  public interface Arrivals {
    void arrived(long object, long sizeBytes);
  }

  private final HeapParts parts;
  private final HeapTables heap;
  private final NativeMemory memory;
  private final Shapes shapes;
  private final Counters counters;
  private final List<Range> ranges;
  private final long oldEnd;
  private final Bitmap live;
  private final IntList stack = new IntList();
  private final long[] population = new long[CellState.ALL.size()];
  private boolean agesStay;

  /**
   * @param ranges in the order in which their objects move
   * @param oldEnd the address below which an object is old once it has moved
   */
  public SlidingCompaction(HeapParts parts, List<Range> ranges, long oldEnd) {
    this.parts = parts;
    this.ranges = ranges;
    this.oldEnd = oldEnd;
    heap = parts.heap();
    memory = parts.memory();
    shapes = heap.shapes();
    counters = parts.self().counters();
    live = heap.marks().asBitmap(memory);
  }

  /** {@code poll} is called now and then, while throwing still leaves the heap as it was. */
  public void mark(Runnable poll) {
    ranges.forEach(range -> live.clearCells(range.from, range.to));
    try {
      parts.roots().strong().forEach(group -> group.forEach(this::markAndPush));
      while (!stack.isEmpty()) {
        poll.run();
        scanSome();
      }
    } finally {
      stack.clear();
    }
    // Now, while a set bit can only mean a live object and not a filler.
    sweepWeakRoots(ref -> live.get(Refs.address(ref)) ? ref : Refs.NULL);
  }

  private void scanSome() {
    for (int i = 0; i < OBJECTS_BETWEEN_POLLS && !stack.isEmpty(); i++) {
      long object = Refs.address(stack.pop());
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      long end = shapes.slotsEnd(object, shape);
      for (long slot = shapes.firstSlot(object, shape); slot < end; slot += Refs.BYTES) {
        int ref = memory.getInt(slot);
        if (ref != Refs.NULL) {
          markAndPush(ref);
        }
      }
    }
  }

  private void markAndPush(int ref) {
    long object = Refs.address(ref);
    if (!live.get(object)) {
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      live.setRange(object, object + shapes.sizeBytes(shape));
      counters.increment(MARKED_OBJECTS);
      if (shapes.slotCount(shape) > 0) {
        stack.push(ref);
      }
    }
  }

  /** The words that marking found, within the ranges. */
  public Bitmap live() {
    return live;
  }

  /** Makes the dead runs of {@code [from, to)} fillers that count as live, so that none moves. */
  public void keepDeadSpace(long from, long to) {
    for (long start = live.nextClear(from, to); start < to; start = live.nextClear(start, to)) {
      long end = live.nextSet(start, to);
      heap.formatFree(memory, start, end);
      live.setRange(start, end);
    }
  }

  /** Lets a young object that does not move keep its age. */
  public void keepAges() {
    agesStay = true;
  }

  /** Ranks what is live. The collector must then pack all of it. */
  public Forwarding plan() {
    return new Forwarding(parts, live, ranges);
  }

  public void slide(Forwarding forwarding, Arrivals arrivals) {
    forwarding.index();
    parts.roots().strong().forEach(group -> group.update(forwarding::newRef));
    sweepWeakRoots(forwarding::newRef);
    ranges.forEach(range -> slide(range, forwarding, arrivals));
    parts.ledger().absorb(counters);
    CellState.ALL.forEach(state -> parts.ledger().setPopulation(state, population[state.code()]));
  }

  private void sweepWeakRoots(IntUnaryOperator fate) {
    parts.roots().sweepWeak(new WeakRoots.Fates(true, fate, ref -> Refs.address(ref) < oldEnd));
  }

  private void slide(Range range, Forwarding forwarding, Arrivals arrivals) {
    long object = live.nextSet(range.from, range.to);
    for (int count = 0; object < range.to; count++) {
      if (count % OBJECTS_BETWEEN_POLLS == 0) {
        memory.stopIfAbandoned();
      }
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      long sizeBytes = shapes.sizeBytes(shape);
      if (!Shapes.isFree(shape)) {
        long target = forwarding.newAddress(object);
        updateSlots(object, shape, forwarding);
        move(object, target, sizeBytes);
        arrivals.arrived(target, sizeBytes);
      }
      object = live.nextSet(object + sizeBytes, range.to);
    }
  }

  private void updateSlots(long object, int shape, Forwarding forwarding) {
    long end = shapes.slotsEnd(object, shape);
    for (long slot = shapes.firstSlot(object, shape); slot < end; slot += Refs.BYTES) {
      int ref = memory.getInt(slot);
      if (ref != Refs.NULL) {
        memory.putInt(slot, forwarding.newRef(ref));
      }
    }
  }

  private void move(long object, long target, long sizeBytes) {
    long header = memory.getLong(object);
    CellState state = Header.state(header);
    if (target != object) {
      memory.copy(object, target, sizeBytes);
    }
    if (target < oldEnd) {
      heap.bot().record(memory, target, target + sizeBytes);
      state = blacken(state);
    }
    population[state.code()]++;
    // HotSpot forwards through the header, and so forgets the age that it held.
    int age = agesStay && target == object ? Header.age(header) : 0;
    memory.putLong(target, Header.of(Header.shape(header), state, age));
  }

  private CellState blacken(CellState state) {
    if (state.isBlack()) {
      return state;
    }
    CellState grey = state;
    if (state == CellState.NEW_WHITE) {
      grey = CellState.NEW_GREY;
      counters.transition(state, grey, 1);
    }
    counters.transition(grey, grey.blackened(), 1);
    return grey.blackened();
  }
}
