package dev.heaplab.plan.g1.marking;

import static dev.heaplab.heap.stats.Counter.MARKED_OBJECTS;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.MarkBits;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.WorkQueue;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;

/**
 * One thread's part in marking the snapshot. It needs no fence, as no barrier reads a cell's state.
 */
public final class SnapshotMarker {
  /** The work of visiting an object, apart from its slots, in bytes. */
  private static final int VISIT_WORK = 16;

  private final Regions regions;
  private final Participant self;
  private final Memory memory;
  private final IntList stack;
  private final MarkBits marks;
  private final Shapes shapes;
  private long work;

  public SnapshotMarker(HeapTables heap, Regions regions, Participant self) {
    this.regions = regions;
    this.self = self;
    memory = self.memory();
    stack = self.grey().stack();
    marks = heap.marks();
    shapes = heap.shapes();
  }

  Participant participant() {
    return self;
  }

  /** Greys an object of the snapshot that nobody has marked. Of any other, not a byte is read. */
  public void claim(int ref) {
    long object = Refs.address(ref);
    if (ref == Refs.NULL || !regions.isBelowTams(object) || !marks.tryMark(memory, object)) {
      return;
    }
    self.counters().increment(MARKED_OBJECTS);
    self.changeState(object, Header.loadState(memory, object), CellState.NEW_GREY);
    if (regions.of(object).kind == RegionKind.HUMONGOUS
        && shapes.slotCount(Header.loadShape(memory, object)) == 0) {
      // A pause may free such an object at any time, and so must never find it on a stack.
      self.changeState(object, CellState.NEW_GREY, CellState.NEW_BLACK);
    } else {
      stack.push(ref);
    }
  }

  /** Claims the entries of a snapshot log, and empties it. */
  void claimAll(IntList log) {
    for (int i = 0; i < log.size(); i++) {
      claim(log.get(i));
    }
    log.clear();
  }

  /** Takes a mutator's waiting packet of log entries, and says whether there was one. */
  public boolean claimPacket(WorkQueue snapshotLog) {
    int first = stack.size();
    if (!snapshotLog.takePacket(memory, self.grey())) {
      return false;
    }
    IntList entries = new IntList();
    while (stack.size() > first) {
      entries.push(stack.pop());
    }
    claimAll(entries);
    return true;
  }

  /** Blackens and scans one of this marker's grey objects, and returns it; null if it has none. */
  public int scanNext() {
    if (stack.isEmpty()) {
      return Refs.NULL;
    }
    int ref = stack.pop();
    long object = Refs.address(ref);
    self.changeState(object, CellState.NEW_GREY, CellState.NEW_BLACK);
    int shape = Header.loadShape(memory, object);
    long from = shapes.firstSlot(object, shape);
    long to = shapes.slotsEnd(object, shape);
    for (long slot = from; slot < to; slot += Refs.BYTES) {
      claim(memory.loadInt(Site.REFERENCE_LOAD, slot));
    }
    work += VISIT_WORK + to - from;
    return ref;
  }

  /** Remark: with the world stopped, claims what is left in the mutators' logs and scans it all. */
  public void finish(IntList snapshotLog, Runnable poll) {
    claimAll(snapshotLog);
    while (scanNext() != Refs.NULL) {
      poll.run();
    }
    stack.clear();
  }

  /** The work done since the last call. */
  long takeWork() {
    long done = work;
    work = 0;
    return done;
  }
}
