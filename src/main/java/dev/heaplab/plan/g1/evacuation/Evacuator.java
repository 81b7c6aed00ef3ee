package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.plan.shared.TaskStack.CHUNK;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.LikeRun;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.shared.TaskStack;

/**
 * Finds what is live in a collection set, and has it copied, depth first. <em>Visiting</em> a slot
 * that points into the set pushes it; popping it copies the object, updates the slot, and visits
 * the copy's slots.
 */
final class Evacuator {

  /** Roots and cards wait while a stack that has grown past the first size is cut to the second. */
  private static final int TRIM_ABOVE = 129;

  private static final int TRIM_TO = 64;

  private final G1Heap heap;
  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final Shapes shapes;
  private final RegionGrid grid;
  private final byte[] roles;
  private final Copier copier;
  private final Redirtier redirtier;
  private final TaskStack tasks = new TaskStack();

  Evacuator(G1Heap heap, CollectionSet collected, Copier copier, Redirtier redirtier) {
    this.heap = heap;
    this.redirtier = redirtier;
    this.copier = copier;
    memory = heap.memory;
    prefetcher = new Prefetcher(memory);
    shapes = heap.shapes;
    grid = heap.tables.regions();
    roles = collected.roles;
  }

  boolean isCollected(int ref) {
    return roles[grid.indexOf(Refs.address(ref))] >= CollectionSet.OLD_MEMBER;
  }

  /** Copies a root's object at once, and returns where it is now. */
  int evacuateRoot(int ref) {
    redirtier.keepAlive(grid.indexOf(Refs.address(ref)));
    int moved = isCollected(ref) ? forward(ref) : ref;
    trim();
    return moved;
  }

  void visitSlots(long from, long to) {
    long slot = from;
    // The range may end with the heap, where there is no region to look up.
    while (slot < to && (slot = nextToVisit(slot, to)) < to) {
      visit(slot);
      slot += Refs.BYTES;
    }
  }

  /** Passes over the slots whose visit would do nothing, as most on a card of an array are. */
  private long nextToVisit(long from, long to) {
    NativeMemory.View view = memory.view();
    int own = grid.indexOf(from);
    int bottom = Refs.of(grid.startOf(own));
    // A reference within a region that stays needs nothing, and that test is the quickest.
    int idleWords = roles[own] < CollectionSet.OLD_MEMBER ? Refs.of(grid.regionBytes()) : 0;
    int slots = (int) ((to - from) / Refs.BYTES);
    for (int i = 0; i < slots; i++) {
      long slot = from + (long) i * Refs.BYTES;
      int ref = view.getInt(slot);
      if (Integer.compareUnsigned(ref - bottom, idleWords) >= 0
          && ref != Refs.NULL
          && roles[grid.indexOf(Refs.address(ref))] != CollectionSet.UNTRACKED) {
        return slot;
      }
    }
    return to;
  }

  void visit(long slot) {
    int ref = memory.getInt(slot);
    if (ref == Refs.NULL) {
      return;
    }
    int region = grid.indexOf(Refs.address(ref));
    if (roles[region] >= CollectionSet.OLD_MEMBER) {
      tasks.push(slot);
    } else {
      redirtier.refersTo(slot, region);
    }
  }

  void trim() {
    if (tasks.size() > TRIM_ABOVE || tasks.hasOverflow()) {
      drainTo(TRIM_TO);
    }
  }

  void drainTo(int left) {
    memory.stopIfAbandoned();
    do {
      tasks.emptyOverflow(this::perform);
      while (tasks.size() > left) {
        if (!performRow(tasks.size() - left)) {
          perform(tasks.pop());
        }
      }
    } while (tasks.hasOverflow());
  }

  /** Performs up to so many tasks at once, if they are neighbouring slots that hold a run. */
  private boolean performRow(int most) {
    long top = tasks.peek();
    if (tasks.rowLength(Math.min(most, 2)) < 2 || !copier.beginsRun(top)) {
      return false;
    }
    long next =
        copier.copyRun(top, top - (tasks.rowLength(Math.min(most, CHUNK)) - 1L) * Refs.BYTES);
    if (next == top) {
      return false;
    }
    redirtier.runCopied(top, next);
    tasks.drop((int) (top - next) / Refs.BYTES);
    return true;
  }

  private void perform(long task) {
    if (TaskStack.isChunk(task)) {
      performChunk(TaskStack.arrayOf(task), TaskStack.firstIndexOf(task));
    } else {
      performSlot(task);
    }
  }

  private void performSlot(long slot) {
    int ref = memory.getInt(slot);
    // A slot can be pushed twice, and then has its new value the second time.
    if (isCollected(ref)) {
      int moved = forward(ref);
      memory.putInt(slot, moved);
      redirtier.refersTo(slot, grid.indexOf(Refs.address(moved)));
    }
  }

  private void pushChunk(long array, int from, int length) {
    if (from < length) {
      tasks.push(TaskStack.chunk(array, from));
    }
  }

  /**
   * All that a chunk pushes is popped before the stack falls below it, last element first. So its
   * elements can be taken in that order with no task of their own.
   *
   * @param index a chunk's first; or, for what is left of such a chunk, the one after its last
   */
  private void performChunk(long array, int index) {
    int length = shapes.slotCount(heap.shapeOf(array));
    int from = index - (CHUNK - (length - index) % CHUNK) % CHUNK;
    long first = shapes.element(array, from);
    long end = shapes.element(array, from == index ? from + CHUNK : index);
    if (from == index) {
      pushChunk(array, from + CHUNK, length);
      if (from + CHUNK < length) {
        LikeRun.prefetch(memory, prefetcher, end, end + CHUNK * Refs.BYTES);
      }
      if (redirtier.logsCards(array)) {
        visitWithoutPushing(first, end);
      }
    }
    for (long slot = end - Refs.BYTES; slot >= first; ) {
      if (!refersIntoSet(slot)) {
        slot -= Refs.BYTES;
        continue;
      }
      long next = copier.beginsRun(slot) ? copier.copyRun(slot, first) : slot;
      if (next == slot) {
        if (slot > first) {
          tasks.push(TaskStack.chunk(array, from + (int) (slot - first) / Refs.BYTES));
        }
        performSlot(slot);
        return;
      }
      redirtier.runCopied(slot, next);
      slot = next;
    }
  }

  /** Logs the cards that a visit would, since their order decides that of the next pause. */
  private void visitWithoutPushing(long from, long to) {
    NativeMemory.View view = memory.view();
    for (long slot = from; slot != to; slot += Refs.BYTES) {
      long object = Refs.address(view.getInt(slot));
      if (object != Refs.NULL && roles[grid.indexOf(object)] < CollectionSet.OLD_MEMBER) {
        redirtier.refersTo(slot, grid.indexOf(object));
      }
    }
  }

  /** What it refers to outside the set is kept alive. */
  private boolean refersIntoSet(long slot) {
    int ref = memory.getInt(slot);
    if (ref == Refs.NULL) {
      return false;
    }
    int region = grid.indexOf(Refs.address(ref));
    redirtier.keepAlive(region);
    return roles[region] >= CollectionSet.OLD_MEMBER;
  }

  /** Returns where an object of the set is now, copying it if nobody has. */
  private int forward(int ref) {
    long object = Refs.address(ref);
    long header = memory.getLong(object);
    if (Header.isForwarded(header)) {
      return Header.forwardee(header);
    }

    int shape = Header.shape(header);
    long copy = copier.copy(object, header, shapes.sizeBytes(shape));
    int slots = shapes.slotCount(shape);
    if (slots == 0) {
      return Refs.of(copy);
    }
    if (shapes.isReferenceArray(shape)) {
      pushChunk(copy, slots % CHUNK, slots);
      if (slots >= CHUNK) {
        LikeRun.prefetch(
            memory,
            prefetcher,
            shapes.element(copy, 0),
            shapes.element(copy, slots % CHUNK + CHUNK));
      }
      visitSlots(shapes.element(copy, 0), shapes.element(copy, slots % CHUNK));
    } else {
      // Downwards, so that the first field is popped first.
      for (int field = slots - 1; field >= 0; field--) {
        visit(shapes.field(copy, field));
      }
    }
    return Refs.of(copy);
  }
}
