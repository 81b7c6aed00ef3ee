package dev.heaplab.collector.concurrent;

import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Counters;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.MarkBits;
import dev.heaplab.heap.MissingHeaderException;
import dev.heaplab.heap.Participant;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import dev.heaplab.memory.IntList;
import dev.heaplab.memory.Memory;
import dev.heaplab.memory.Site;

/** One thread's part in marking: it greys the objects it finds, and blackens those it scans. */
public final class Marker {
  /** The work of visiting an object, apart from its slots, in the pacer's unit: bytes. */
  private static final int VISIT_WORK = 16;

  private final Participant self;
  private final Memory memory;
  private final Counters counters;
  private final IntList stack;
  private final MarkBits marks;
  private final Shapes shapes;
  private long work;

  public Marker(Heap heap, Participant self) {
    this.self = self;
    memory = self.memory();
    counters = self.counters();
    stack = self.grey().stack();
    marks = heap.marks();
    shapes = heap.shapes();
  }

  public Participant participant() {
    return self;
  }

  /** Greys an object that nobody has marked, and says whether this marker was the one to do so. */
  public boolean claim(int ref) {
    long object = Refs.address(ref);
    if (!marks.tryMark(memory, object)) {
      return false;
    }
    // Any state is possible: a full cycle leaves those of the cycle before in place.
    self.changeState(object, Header.loadState(memory, object), CellState.NEW_GREY);
    counters.markedObjects++;
    stack.push(ref);
    return true;
  }

  /** Blackens and scans one of this marker's grey objects, and returns it; null if it has none. */
  public int scanNext() {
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
      counters.rescannedObjects++;
      counters.rescannedSlots += shapes.slotCount(shape);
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
      counters.markerFences++;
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
