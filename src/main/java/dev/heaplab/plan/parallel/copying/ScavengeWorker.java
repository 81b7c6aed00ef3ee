package dev.heaplab.plan.parallel.copying;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static dev.heaplab.plan.shared.TaskStack.CHUNK;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.plan.shared.TaskStack;

/** One worker's stack and PLABs. */
final class ScavengeWorker implements Forwarder.Worker {
  /** An array of up to this size is visited whole. */
  private static final int WHOLE_ARRAY_BYTES = CHUNK * 3 / 2 * Refs.WORD_BYTES;

  /** Until the roots are done, a worker that has others beside it leaves them this many tasks. */
  private static final int TASKS_LEFT_TO_STEAL = 64;

  /** Set in a task that is an object to forward, and not a slot. */
  private static final long OBJECT_TASK = 1;

  final Participant self;
  final TaskStack tasks = new TaskStack();

  private final NativeMemory memory;
  private final Shapes shapes;
  private final BlockOffsetTable bot;
  private final OldRoots oldRoots;
  private final Forwarder forwarder;
  private final Plab toSurvivor;
  private final Plab toOld;
  private final long youngStart;
  private final int tenuringThreshold;
  private final int tasksLeft;

  /** The ref and the former mark of each object that found no room. */
  private final IntList stranded = new IntList();

  private long survivors;
  private long promoted;

  ScavengeWorker(Participant self, Scavenge scavenge) {
    this.self = self;
    memory = scavenge.parts.memory();
    shapes = scavenge.parts.heap().shapes();
    bot = scavenge.parts.heap().bot();
    oldRoots = scavenge.oldRoots;
    youngStart = scavenge.generations.old.reservedEnd();
    tenuringThreshold = scavenge.orders.tenuringThreshold();
    tasksLeft = scavenge.orders.workers() == 1 ? 0 : TASKS_LEFT_TO_STEAL;
    toSurvivor = new Plab(scavenge.toSurvivor);
    toOld = new Plab(scavenge.toOld);
    forwarder = new Forwarder(self.memory(), shapes, youngStart, this);
  }

  private boolean isYoung(int ref) {
    return Refs.address(ref) >= youngStart;
  }

  /** Copies a thread's root at once, and returns where it is now. */
  int forwardRoot(int ref) {
    return isYoung(ref) ? forwarder.forward(ref) : ref;
  }

  /** A JVM's statics are slots of an old object, so they wait their turn on the stack. */
  void visitStatic(int ref) {
    if (isYoung(ref)) {
      tasks.push(Refs.address(ref) | OBJECT_TASK);
    }
  }

  void visit(long fromSlot, long toSlot) {
    for (long slot = fromSlot; slot < toSlot; slot += Refs.BYTES) {
      visit(slot);
    }
  }

  private void visit(long slot) {
    if (isYoung(memory.getInt(slot))) {
      tasks.push(slot);
    }
  }

  void drainBetweenRoots() {
    drain(tasksLeft, Long.MAX_VALUE);
  }

  /** Performs tasks until only {@code left} remain, or it has had its turn of {@code most}. */
  void drain(int left, long most) {
    memory.stopIfAbandoned();
    long budget = most;
    do {
      tasks.emptyOverflow(this::perform);
      for (; tasks.size() > left && budget > 0; budget--) {
        perform(tasks.pop());
      }
    } while (tasks.hasOverflow());
  }

  private void perform(long task) {
    if (TaskStack.isChunk(task)) {
      int from = TaskStack.firstIndexOf(task);
      visitChunk(TaskStack.arrayOf(task), from, from + CHUNK);
    } else if ((task & OBJECT_TASK) == 0) {
      forwarder.update(task);
    } else {
      forwarder.forward(Refs.of(task));
    }
  }

  private void visitChunk(long array, int from, int to) {
    if (to < shapes.slotCount(memory.getInt(array + Header.SHAPE_OFFSET))) {
      tasks.push(TaskStack.chunk(array, to));
    }
    visit(shapes.element(array, from), shapes.element(array, to));
  }

  @Override
  public long allocate(long sizeBytes, int age) {
    long copy = age < tenuringThreshold ? toSurvivor.allocate(sizeBytes) : NO_ROOM;
    return copy == NO_ROOM ? toOld.allocate(sizeBytes) : copy;
  }

  @Override
  public void undo(long copy, long sizeBytes) {
    (copy < youngStart ? toOld : toSurvivor).undo(copy, sizeBytes);
  }

  @Override
  public void copied(long copy, int shape, long sizeBytes) {
    if (copy < youngStart) {
      bot.record(self.memory(), copy, copy + sizeBytes);
      promoted++;
    } else {
      survivors++;
    }
    if (sizeBytes > WHOLE_ARRAY_BYTES && shapes.isReferenceArray(shape)) {
      visitChunk(copy, 0, shapes.slotCount(shape) % CHUNK);
    } else {
      visitWhole(copy, shape);
    }
  }

  private void visitWhole(long object, int shape) {
    int slots = shapes.slotCount(shape);
    if (shapes.isReferenceArray(shape)) {
      visit(shapes.element(object, 0), shapes.element(object, slots));
    } else {
      // Downwards, so that the first field is popped first.
      for (int field = slots - 1; field >= 0; field--) {
        visit(shapes.field(object, field));
      }
    }
  }

  @Override
  public void stranded(long object, int mark, int shape) {
    memory.stopIfAbandoned();
    stranded.push(Refs.of(object));
    stranded.push(mark);
    visitWhole(object, shape);
  }

  @Override
  public void remember(long slot) {
    oldRoots.remember(self, slot);
  }

  /** Once every worker has run out of tasks. */
  void retirePlabs() {
    toSurvivor.retire();
    toOld.retire();
    self.counters().transition(CellState.NEW_WHITE, CellState.NEW_GREY, promoted);
    self.counters().transition(CellState.NEW_GREY, CellState.NEW_BLACK, promoted);
  }

  /** Gives the objects that stayed their marks back, and says whether there were any. */
  boolean restoreStranded() {
    boolean any = !stranded.isEmpty();
    for (int i = 0; i < stranded.size(); i += 2) {
      memory.putInt(Refs.address(stranded.get(i)), stranded.get(i + 1));
    }
    stranded.clear();
    return any;
  }

  long survivors() {
    return survivors;
  }

  boolean overflowed() {
    return toSurvivor.isExhausted();
  }
}
