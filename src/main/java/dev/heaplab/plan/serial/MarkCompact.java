package dev.heaplab.plan.serial;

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
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.plan.CollectionTimer;
import java.util.function.IntUnaryOperator;

/** One full collection: marks every word of every live object, then slides them all down. */
final class MarkCompact {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  private final HeapParts parts;
  private final HeapTables heap;
  private final NativeMemory memory;
  private final Shapes shapes;
  private final Counters counters;
  private final Generations generations;
  private final Bitmap live;
  private final IntList stack = new IntList();
  private final long[] population = new long[CellState.ALL.size()];

  MarkCompact(HeapParts parts, Generations generations) {
    this.parts = parts;
    this.generations = generations;
    heap = parts.heap();
    memory = parts.memory();
    shapes = heap.shapes();
    counters = parts.self().counters();
    live = heap.marks().asBitmap(memory);
  }

  /**
   * Collects the whole heap.
   *
   * @param deadBytesAllowed how much dead space may stay at the bottom of old, to save moving
   * @param poll called now and then while marking, when throwing still leaves the heap as it was
   */
  void collect(long deadBytesAllowed, Runnable poll, CollectionTimer timer) {
    mark(poll);
    // Now, while a set bit can only mean a live object and not a filler.
    sweepWeakRoots(ref -> live.get(Refs.address(ref)) ? ref : Refs.NULL);
    timer.endPhase("mark");
    keepDeadSpace(deadBytesAllowed);
    Forwarding forwarding = new Forwarding(parts, generations, live);
    timer.endPhase("plan");
    updateRoots(forwarding);
    generations.inCompactionOrder().forEach(space -> slide(space, forwarding));
    forwarding.setTops();
    parts.ledger().absorb(counters);
    CellState.ALL.forEach(state -> parts.ledger().setPopulation(state, population[state.code()]));
  }

  private void mark(Runnable poll) {
    generations.inCompactionOrder().forEach(space -> live.clearCells(space.start(), space.top()));
    try {
      parts.roots().strong().forEach(group -> group.forEach(this::markAndPush));
      while (!stack.isEmpty()) {
        poll.run();
        scanSome();
      }
    } finally {
      stack.clear();
    }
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

  /**
   * Turns dead runs into fillers that count as live, from the bottom to the first that is too much.
   */
  private void keepDeadSpace(long allowedBytes) {
    long top = generations.old.top();
    long remaining = allowedBytes;
    long start = live.nextClear(generations.permanentEnd, top);
    while (start < top) {
      long end = live.nextSet(start, top);
      remaining -= end - start;
      if (remaining < 0) {
        return;
      }
      heap.formatFree(memory, start, end);
      live.setRange(start, end);
      start = live.nextClear(end, top);
    }
  }

  private void updateRoots(Forwarding forwarding) {
    parts.roots().strong().forEach(group -> group.update(forwarding::newRef));
    sweepWeakRoots(forwarding::newRef);
  }

  private void sweepWeakRoots(IntUnaryOperator fate) {
    parts.roots().sweepWeak(new WeakRoots.Fates(true, fate, generations::isOld));
  }

  private void slide(BumpSpace space, Forwarding forwarding) {
    long object = live.nextSet(space.start(), space.top());
    for (int count = 0; object < space.top(); count++) {
      if (count % OBJECTS_BETWEEN_POLLS == 0) {
        memory.stopIfAbandoned();
      }
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      long sizeBytes = shapes.sizeBytes(shape);
      if (!Shapes.isFree(shape)) {
        updateSlots(object, shape, forwarding);
        move(object, forwarding.newAddress(object), shape, sizeBytes);
      }
      object = live.nextSet(object + sizeBytes, space.top());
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

  private void move(long object, long target, int shape, long sizeBytes) {
    CellState state = Header.state(memory.getLong(object));
    if (target != object) {
      memory.copy(object, target, sizeBytes);
    }
    if (target < generations.old.end()) {
      heap.bot().record(memory, target, target + sizeBytes);
      state = blacken(state);
    }
    population[state.code()]++;
    // HotSpot marks in the header, and so forgets the ages of the objects that stay young.
    memory.putLong(target, Header.of(shape, state, 0));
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
