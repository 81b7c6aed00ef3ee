package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.MARKED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.MARKER_FENCES;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.MarkBits;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.MissingHeaderException;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;

/** One thread's part in marking: it greys the objects it finds, and blackens those it scans. */
final class Marker {
  /** The work of visiting an object, apart from its slots, in the pacer's unit: bytes. */
  private static final int VISIT_WORK = 16;

  private final Participant self;
  private final Memory memory;
  private final Counters counters;
  private final IntList stack;
  private final MarkBits marks;
  private final Shapes shapes;
  private long work;

  Marker(HeapTables heap, Participant self) {
    this.self = self;
    memory = self.memory();
    counters = self.counters();
    stack = self.grey().stack();
    marks = heap.marks();
    shapes = heap.shapes();
  }

  Participant participant() {
    return self;
  }

  /** Greys an object that nobody has marked, and says whether this marker was the one to do so. */
  boolean claim(int ref) {
    long object = Refs.address(ref);
    if (!marks.tryMark(memory, object)) {
      return false;
    }
    // Any state is possible: a full cycle leaves those of the cycle before in place.
    self.changeState(object, Header.loadState(memory, object), CellState.NEW_GREY);
    counters.increment(MARKED_OBJECTS);
    stack.push(ref);
    return true;
  }

  /** Blackens and scans one of this marker's grey objects, and returns it; null if it has none. */
  int scanNext() {
    if (stack.isEmpty()) {
      return Refs.NULL;
    }
    int ref = stack.pop();
    long object = Refs.address(ref);
    CellState state = Header.loadState(memory, object);
    self.changeState(object, state, state.blackened());
    fence();
    int shape = Header.loadShape(memory, object);
    if (Shapes.isFree(shape)) {
      throw new MissingHeaderException(object);
    }
    if (state != CellState.NEW_GREY) {
      counters.increment(RESCANNED_OBJECTS);
      counters.add(RESCANNED_SLOTS, shapes.slotCount(shape));
    }
    scanSlots(shapes.firstSlot(object, shape), shapes.slotsEnd(object, shape));
    return ref;
  }

  /**
   * Partner: the mutator's BARRIER_FENCE. Without this, a scan can read a field before the mutator
   * that is writing it can see that the holder is marked and black, or that its card is clean.
   */
  void fence() {
    if (memory.fence(Site.MARKER_FENCE)) {
      counters.increment(MARKER_FENCES);
    }
  }

  void scanSlots(long from, long to) {
    for (long slot = from; slot < to; slot += Refs.BYTES) {
      // Partner: REFERENCE_STORE. Below acquire, the referent's header may not be visible yet.
      int ref = memory.loadInt(Site.REFERENCE_LOAD, slot);
      if (ref != Refs.NULL) {
        claim(ref);
      }
    }
    work += VISIT_WORK + to - from;
  }

  /** The work done since the last call. */
  long takeWork() {
    long done = work;
    work = 0;
    return done;
  }
}
