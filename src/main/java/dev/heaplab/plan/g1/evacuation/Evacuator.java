package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static dev.heaplab.plan.shared.TaskStack.CHUNK;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.Leaves;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.shared.TaskStack;
import java.util.BitSet;

/**
 * Copies what is live out of a collection set, depth first. <em>Visiting</em> a slot that points
 * into the set pushes it; popping it copies the object, updates the slot, and visits the copy's
 * slots.
 */
final class Evacuator {

  /** Roots and cards wait while a stack that has grown past the first size is cut to the second. */
  private static final int TRIM_ABOVE = 129;

  private static final int TRIM_TO = 64;

  private final G1Heap heap;
  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final Shapes shapes;
  private final Leaves leaves;
  private final RegionGrid grid;
  private final BlockOffsetTable bot;
  private final byte[] roles;
  private final Destination toSurvivor;
  private final Destination toOld;
  private final TaskStack tasks = new TaskStack();

  /** By region: what was copied out of it, and whether anything had to stay. */
  final long[] survivedBytes;

  final BitSet failedRegions = new BitSet();
  final long[] bytesByAge = new long[Header.MAX_AGE + 1];

  private int tenuringThreshold;
  private boolean oldIsFull;
  private long promotedObjects;

  Evacuator(
      G1Heap heap,
      CollectionSet collected,
      Destination toSurvivor,
      Destination toOld,
      int tenuringThreshold) {
    this.heap = heap;
    this.toSurvivor = toSurvivor;
    this.toOld = toOld;
    this.tenuringThreshold = tenuringThreshold;
    memory = heap.memory;
    prefetcher = new Prefetcher(memory);
    shapes = heap.shapes;
    leaves = new Leaves(memory, shapes);
    grid = heap.tables.regions();
    bot = heap.tables.bot();
    roles = collected.roles;
    survivedBytes = new long[roles.length];
  }

  /** Copies a root's object at once, and returns where it is now. */
  int evacuateRoot(int ref) {
    int region = grid.indexOf(Refs.address(ref));
    if (roles[region] == CollectionSet.RECLAIMABLE) {
      roles[region] = CollectionSet.TRACKED;
    }
    int moved = roles[region] >= CollectionSet.OLD_MEMBER ? forward(ref) : ref;
    trim();
    return moved;
  }

  void visitSlots(long from, long to) {
    for (long slot = from; slot < to; slot += Refs.BYTES) {
      visit(slot);
    }
  }

  private void visit(long slot) {
    int ref = memory.getInt(slot);
    if (ref == Refs.NULL) {
      return;
    }
    int region = grid.indexOf(Refs.address(ref));
    if (roles[region] >= CollectionSet.OLD_MEMBER) {
      tasks.push(slot);
    } else if (roles[region] != CollectionSet.UNTRACKED) {
      if (roles[region] == CollectionSet.RECLAIMABLE) {
        roles[region] = CollectionSet.TRACKED;
      }
      redirty(slot, region);
    }
  }

  /** A slot that points into another, tracked region must be found by the next pause too. */
  private void redirty(long slot, int targetRegion) {
    int source = grid.indexOf(slot);
    if (source != targetRegion && roles[source] != CollectionSet.NEW_SURVIVOR) {
      heap.cardLog.redirty(slot < heap.statics.end() ? 0 : heap.cardOf(slot));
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
        perform(tasks.pop());
      }
    } while (tasks.hasOverflow());
  }

  private void perform(long task) {
    if (TaskStack.isChunk(task)) {
      performChunk(TaskStack.arrayOf(task), TaskStack.firstIndexOf(task));
      return;
    }
    int ref = memory.getInt(task);
    // A slot can be pushed twice, and then has its new value the second time.
    if (roles[grid.indexOf(Refs.address(ref))] >= CollectionSet.OLD_MEMBER) {
      int moved = forward(ref);
      memory.putInt(task, moved);
      int region = grid.indexOf(Refs.address(moved));
      if (roles[region] != CollectionSet.UNTRACKED) {
        redirty(task, region);
      }
    }
  }

  private void visitChunk(long array, int from, int to) {
    if (to < shapes.slotCount(heap.shapeOf(array))) {
      tasks.push(TaskStack.chunk(array, to));
    }
    visitSlots(shapes.element(array, from), shapes.element(array, to));
  }

  /**
   * All that a chunk pushes is popped before the stack falls below it, last element first. So where
   * visiting would only push, its elements can be taken in that order with no task of their own.
   *
   * @param index a chunk's first; or, for what is left of such a chunk, the one after its last
   */
  private void performChunk(long array, int index) {
    int length = shapes.slotCount(heap.shapeOf(array));
    int from = index - (CHUNK - (length - index) % CHUNK) % CHUNK;
    int to = from == index ? from + CHUNK : index;
    if (from == index) {
      if (!refersToOneYoungRegion(shapes.element(array, from))) {
        visitChunk(array, from, to);
        return;
      }
      if (to < length) {
        tasks.push(TaskStack.chunk(array, to));
      }
    }
    while (to > from) {
      long slot = shapes.element(array, to - 1);
      int done = memory.getInt(slot) == Refs.NULL ? 1 : copyLeaves(slot, to - from);
      if (done == 0) {
        if (to - 1 > from) {
          tasks.push(TaskStack.chunk(array, to - 1));
        }
        tasks.push(slot);
        return;
      }
      to -= done;
    }
  }

  /** Of a chunk. If so, its objects have been prefetched. */
  private boolean refersToOneYoungRegion(long firstSlot) {
    NativeMemory.View view = memory.view();
    long low = Long.MAX_VALUE;
    long high = 0;
    for (int i = 0; i < CHUNK; i++) {
      long object = Refs.address(view.getInt(firstSlot + (long) i * Refs.BYTES));
      low = object == 0 ? low : Math.min(low, object);
      high = Math.max(high, object);
    }
    if (high == 0
        || !grid.sameRegion(low, high)
        || roles[grid.indexOf(low)] != CollectionSet.YOUNG_MEMBER) {
      return false;
    }
    prefetcher.range(low, high + Refs.WORD_BYTES);
    return true;
  }

  /** Does what popping would for slots from one down, as far as they hold like leaves that fit. */
  private int copyLeaves(long from, int most) {
    long object = Refs.address(memory.getInt(from));
    int source = grid.indexOf(object);
    long header = memory.getLong(object);
    int shape = Header.shape(header);
    if (roles[source] != CollectionSet.YOUNG_MEMBER
        || Header.isForwarded(header)
        || !Shapes.isSmall(shape)) {
      return 0;
    }
    boolean staysYoung = Header.age(header) < tenuringThreshold;
    int age = Math.min(Header.age(header) + 1, Header.MAX_AGE);
    Destination destination = staysYoung ? toSurvivor : toOld;
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long first = destination.cursor();
    int count =
        leaves.evacuate(
            from,
            -Refs.BYTES,
            Math.min(most, (int) destination.plabFreeBytes() / sizeBytes),
            grid.startOf(source),
            grid.startOf(source + 1),
            header,
            first,
            staysYoung
                ? Header.of(shape, CellState.NEW_WHITE, age)
                : Header.of(shape, CellState.NEW_BLACK, 0));
    if (count == 0) {
      return 0;
    }
    long bytes = (long) count * sizeBytes;
    destination.filled(count, bytes);
    survivedBytes[source] += bytes;
    if (staysYoung) {
      bytesByAge[age] += bytes;
    } else {
      bot.recordRun(memory, first, first + bytes, sizeBytes);
      promotedObjects += count;
    }
    int region = grid.indexOf(first);
    if (roles[region] != CollectionSet.UNTRACKED
        && roles[grid.indexOf(from)] != CollectionSet.NEW_SURVIVOR) {
      for (int i = 0; i < count; i++) {
        redirty(from - (long) i * Refs.BYTES, region);
      }
    }
    return count;
  }

  /** Returns where an object of the set is now, copying it if nobody has. */
  private int forward(int ref) {
    long object = Refs.address(ref);
    long header = memory.getLong(object);
    if (Header.isForwarded(header)) {
      return Header.forwardee(header);
    }

    int shape = Header.shape(header);
    long copy = copy(object, header, shapes.sizeBytes(shape));
    int slots = shapes.slotCount(shape);
    if (slots == 0) {
      return Refs.of(copy);
    }
    if (shapes.isReferenceArray(shape)) {
      visitChunk(copy, 0, slots % CHUNK);
    } else {
      // Downwards, so that the first field is popped first.
      for (int field = slots - 1; field >= 0; field--) {
        visit(shapes.field(copy, field));
      }
    }
    return Refs.of(copy);
  }

  /** Returns the object itself if there is no room for it. */
  private long copy(long object, long header, long sizeBytes) {
    int source = grid.indexOf(object);
    boolean young = roles[source] == CollectionSet.YOUNG_MEMBER;
    boolean staysYoung = young && Header.age(header) < tenuringThreshold;
    long copy = staysYoung ? allocateSurvivor(sizeBytes) : NO_ROOM;
    if (copy != NO_ROOM) {
      int age = Math.min(Header.age(header) + 1, Header.MAX_AGE);
      bytesByAge[age] += sizeBytes;
      memory.putLong(copy, Header.of(Header.shape(header), CellState.NEW_WHITE, age));
    } else if ((copy = allocateOld(sizeBytes, staysYoung)) != NO_ROOM) {
      bot.record(memory, copy, copy + sizeBytes);
      memory.putLong(copy, Header.of(Header.shape(header), CellState.NEW_BLACK, 0));
      promotedObjects += young ? 1 : 0;
    } else {
      memory.stopIfAbandoned();
      memory.putLong(object, Header.forwarded(header, Refs.of(object)));
      failedRegions.set(source);
      promotedObjects += young ? 1 : 0;
      return object;
    }
    survivedBytes[source] += sizeBytes;
    memory.copyWords(object + Refs.WORD_BYTES, copy + Refs.WORD_BYTES, sizeBytes - Refs.WORD_BYTES);
    memory.putLong(object, Header.forwarded(header, Refs.of(copy)));
    return copy;
  }

  private long allocateSurvivor(long sizeBytes) {
    long copy = toSurvivor.allocateInPlab(sizeBytes);
    if (copy == NO_ROOM
        && (copy = toSurvivor.allocateSlow(sizeBytes)) == NO_ROOM
        && toSurvivor.refillFailed()) {
      // The survivor regions are used up, so everything else goes straight to old.
      tenuringThreshold = 0;
    }
    return copy;
  }

  private long allocateOld(long sizeBytes, boolean secondChoice) {
    long copy = toOld.allocateInPlab(sizeBytes);
    if (copy == NO_ROOM
        && (secondChoice || !oldIsFull)
        && (copy = toOld.allocateSlow(sizeBytes)) == NO_ROOM) {
      oldIsFull = toOld.refillFailed();
    }
    return copy;
  }

  /** The young objects that have become old, by being copied or by staying. */
  long promotedObjects() {
    return promotedObjects;
  }

  /** Where an object is after the pause, or null if it has died. */
  int fate(int ref) {
    long object = Refs.address(ref);
    byte role = roles[grid.indexOf(object)];
    if (role < CollectionSet.OLD_MEMBER) {
      return role == CollectionSet.RECLAIMABLE ? Refs.NULL : ref;
    }
    long header = memory.getLong(object);
    return Header.isForwarded(header) ? Header.forwardee(header) : Refs.NULL;
  }
}
