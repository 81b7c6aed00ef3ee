package dev.heaplab.plan.serial;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static dev.heaplab.heap.stats.Counter.REMEMBERED_SET_NANOS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.barrier.RememberedSet;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Prefetcher;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.RootSet;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.space.LikeRun;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.shared.AgeTable;
import dev.heaplab.plan.shared.RootScan;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;

/** One young collection: evacuates what is live in eden and from-space. */
final class Scavenger implements RememberedSet.Scanner {
  private static final int PREFETCH_SLOT_BYTES = 128;
  private static final int PREFETCH_OBJECT_BYTES = 1024;
  private static final int ROW_BYTES = RunCopier.MOST_SLOTS * Refs.BYTES;
  private static final int NEAR_WORDS = 128;

  /** A cancelled run waits for no more than this of one array. */
  private static final int STRETCH_BYTES = 1 << 20;

  private final NativeMemory memory;
  private final Prefetcher prefetcher;
  private final Shapes shapes;
  private final RunCopier runs;
  private final BlockOffsetTable bot;
  private final RootSet roots;
  private final RootScan rootScan;
  private final Counters counters;
  private final RememberedSet remembered;
  private final Generations generations;
  private final OldGeneration tenured;
  private final BumpSpace old;
  private final BumpSpace to;
  private final long youngStart;
  private final int tenuringThreshold;
  private final long[] bytesByAge = new long[Header.MAX_AGE + 1];

  /** The objects that found no room, and were forwarded to themselves. */
  private final IntList stranded = new IntList();

  private final IntList strandedToScan = new IntList();
  private boolean scanningStranded;

  private final CopiedLeaves survivingLeaves = new CopiedLeaves();
  private final CopiedLeaves promotedLeaves = new CopiedLeaves();

  private long survivors;

  Scavenger(
      HeapParts parts, Generations generations, RememberedSet remembered, int tenuringThreshold) {
    this.generations = generations;
    this.remembered = remembered;
    this.tenuringThreshold = tenuringThreshold;
    memory = parts.memory();
    prefetcher = new Prefetcher(memory);
    shapes = parts.heap().shapes();
    runs = new RunCopier(memory);
    bot = parts.heap().bot();
    roots = parts.roots();
    rootScan = new RootScan(parts, this::isYoung, ref -> isYoung(ref) ? evacuate(ref) : ref);
    counters = parts.self().counters();
    tenured = generations.old;
    old = tenured.space;
    to = generations.young.to();
    youngStart = tenured.reservedEnd();
  }

  /** Returns false if promotion failed. References are then sound, but young is not parsable. */
  boolean scavenge(CollectionTimer timer) {
    long promotedScan = old.top();
    long survivorScan = to.top();
    roots.strongForYoung().forEach(group -> rootScan.update(group, 0, 1));
    timer.endPhase("roots");
    remembered.drain(promotedScan, this);
    counters.add(REMEMBERED_SET_NANOS, timer.endPhase("remembered_set"));
    while (survivorScan < to.top() || promotedScan < old.top()) {
      survivorScan = scanSurvivors(survivorScan);
      promotedScan = scanPromoted(promotedScan);
    }
    generations.sweepWeakRootsAfterScavenge();
    boolean succeeded = stranded.isEmpty();
    restoreStranded();
    timer.endPhase("evacuate");
    return succeeded;
  }

  private boolean isYoung(int ref) {
    return Refs.address(ref) >= youngStart;
  }

  private long scanSurvivors(long from) {
    long object = from;
    long prefetched = from;
    while ((object = survivingLeaves.skip(object)) < to.top()) {
      if (object >= prefetched) {
        prefetched = prefetchObjects(object, survivingLeaves.nextStart(to.top()));
      }
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      if (shapes.isReferenceArray(shape)) {
        scanArray(NO_ROOM, shapes.firstSlot(object, shape), shapes.slotsEnd(object, shape));
      } else {
        scanYoung(object, shape);
      }
      object += shapes.sizeBytes(shape);
      survivors++;
    }
    return object;
  }

  private void scanYoung(long object, int shape) {
    long end = shapes.slotsEnd(object, shape);
    for (long slot = shapes.firstSlot(object, shape); slot < end; slot += Refs.BYTES) {
      int ref = memory.getInt(slot);
      if (isYoung(ref)) {
        memory.putInt(slot, evacuate(ref));
      }
    }
  }

  private long scanPromoted(long from) {
    long object = from;
    long count = 0;
    long prefetched = from;
    while ((object = promotedLeaves.skip(object)) < old.top()) {
      if (object >= prefetched) {
        prefetched = prefetchObjects(object, promotedLeaves.nextStart(old.top()));
      }
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      memory.putByte(object + Header.STATE_OFFSET, CellState.NEW_BLACK.code());
      scanOld(object, shapes.firstSlot(object, shape), shapes.slotsEnd(object, shape));
      object += shapes.sizeBytes(shape);
      count++;
    }
    countPromoted(count);
    return object;
  }

  private void countPromoted(long count) {
    counters.transition(CellState.NEW_WHITE, CellState.NEW_GREY, count);
    counters.transition(CellState.NEW_GREY, CellState.NEW_BLACK, count);
  }

  @Override
  public void scanOld(long holder, long fromSlot, long toSlot) {
    if (toSlot - fromSlot < PREFETCH_SLOT_BYTES) {
      scanOldSlots(holder, fromSlot, toSlot);
      return;
    }
    scanArray(holder, fromSlot, toSlot);
  }

  /** {@code holder} is {@code NO_ROOM} for a young one. */
  private void scanArray(long holder, long fromSlot, long toSlot) {
    long prefetched = fromSlot;
    long slot = fromSlot;
    while ((slot = nextYoung(slot, toSlot)) < toSlot) {
      int ref = memory.getInt(slot);
      // The objects of a run lie side by side, and are prefetched as a whole.
      boolean inRun =
          slot + Refs.BYTES < toSlot
              && Math.abs(memory.getInt(slot + Refs.BYTES) - ref) <= NEAR_WORDS;
      long end = inRun ? copyRun(slot, toSlot) : slot;
      if (!inRun && slot >= prefetched) {
        prefetched = Math.min(toSlot, slot + PREFETCH_SLOT_BYTES);
        prefetchReferents(slot, prefetched);
      }
      if (end == slot) {
        memory.putInt(slot, evacuate(ref));
        end += Refs.BYTES;
      }
      boolean remembers = holder != NO_ROOM && isYoung(memory.getInt(slot));
      for (; remembers && slot < end; slot += Refs.BYTES) {
        if (memory.getInt(slot) != Refs.NULL) {
          remembered.add(holder, slot);
        }
      }
      slot = end;
    }
  }

  /** The first slot in a range that refers to a young object, or the range's end. */
  private long nextYoung(long from, long to) {
    NativeMemory.View view = memory.view();
    for (long slot = from; slot != to; ) {
      memory.stopIfAbandoned();
      for (long end = Math.min(to, slot + STRETCH_BYTES); slot != end; slot += Refs.BYTES) {
        if (isYoung(view.getInt(slot))) {
          return slot;
        }
      }
    }
    return to;
  }

  /**
   * Does what {@link #evacuate} would for slots from one up, as far as they hold null or like
   * objects that fit. Returns the slot at which it stopped.
   */
  private long copyRun(long from, long end) {
    long object = Refs.address(memory.getInt(from));
    long header = memory.getLong(object);
    if (!LikeRun.takes(shapes, header)) {
      return from;
    }
    int shape = Header.shape(header);
    int sizeBytes = Shapes.smallSizeBytes(shape);
    boolean staysYoung = Header.age(header) < tenuringThreshold && sizeBytes <= to.freeBytes();
    // A leaf gets no scan to make it black.
    long newHeader = staysYoung ? Header.aged(header) : Header.of(shape, CellState.NEW_BLACK, 0);
    BumpSpace space = staysYoung ? to : old;
    long rowEnd = Math.min(end, from + ROW_BYTES);
    LikeRun.prefetch(memory, prefetcher, rowEnd, Math.min(end, rowEnd + ROW_BYTES));
    LikeRun run = LikeRun.of(shapes, header, newHeader);
    long most = run.fitting((rowEnd - from) / Refs.BYTES, space.freeBytes());
    long next = runs.copy(run, from, most, youngStart, space.top());
    if (next == from) {
      return from;
    }
    long bytes = runs.copiedTo() - space.top();
    long first = space.bump(bytes);
    if (staysYoung) {
      bytesByAge[Header.age(newHeader)] += bytes;
      survivors += runs.skipLeaves(run, first, survivingLeaves);
    } else {
      countPromoted(runs.skipLeaves(run, first, promotedLeaves));
      bot.recordRun(memory, first, first + bytes, sizeBytes);
    }
    return next;
  }

  private void scanOldSlots(long holder, long fromSlot, long toSlot) {
    for (long slot = fromSlot; slot < toSlot; slot += Refs.BYTES) {
      int ref = memory.getInt(slot);
      if (isYoung(ref)) {
        int moved = evacuate(ref);
        memory.putInt(slot, moved);
        if (isYoung(moved)) {
          remembered.add(holder, slot);
        }
      }
    }
  }

  /**
   * Prefetches for the next objects in line, if there are enough, and returns how far it looked.
   */
  private long prefetchObjects(long from, long top) {
    memory.stopIfAbandoned();
    long end = from + PREFETCH_OBJECT_BYTES;
    long object = end <= top ? from : end;
    while (object < end) {
      int shape = memory.getInt(object + Header.SHAPE_OFFSET);
      long first = shapes.firstSlot(object, shape);
      long last = shapes.slotsEnd(object, shape);
      if (last - first >= ROW_BYTES) {
        // The scan of a long row prefetches the rest as it goes.
        LikeRun.prefetch(memory, prefetcher, first, first + ROW_BYTES);
      } else {
        prefetchReferents(first, Math.min(end, last));
      }
      object += shapes.sizeBytes(shape);
    }
    return end;
  }

  private void prefetchReferents(long fromSlot, long toSlot) {
    for (long slot = fromSlot; slot < toSlot; slot += Refs.BYTES) {
      int ref = memory.getInt(slot);
      if (isYoung(ref)) {
        prefetcher.object(Refs.address(ref));
      }
    }
  }

  /** Returns where a young object is now, copying it if nobody has. */
  private int evacuate(int ref) {
    long object = Refs.address(ref);
    long header = memory.getLong(object);
    if (Header.isForwarded(header)) {
      return Header.forwardee(header);
    }
    int shape = Header.shape(header);
    long sizeBytes = shapes.sizeBytes(shape);
    long copy;
    if (Header.age(header) < tenuringThreshold && sizeBytes <= to.freeBytes()) {
      long aged = Header.aged(header);
      bytesByAge[Header.age(aged)] += sizeBytes;
      copy = to.bump(sizeBytes);
      memory.putLong(copy, aged);
    } else if ((copy = tenured.allocate(sizeBytes)) != NO_ROOM) {
      bot.record(memory, copy, copy + sizeBytes);
      memory.putLong(copy, Header.of(shape, CellState.NEW_GREY, 0));
    } else {
      return strand(ref, header);
    }
    memory.copyWords(object + Long.BYTES, copy + Long.BYTES, sizeBytes - Long.BYTES);
    memory.putLong(object, Header.forwarded(header, Refs.of(copy)));
    return Refs.of(copy);
  }

  /** Leaves an object where it is. HotSpot scans such objects at once, depth first. */
  private int strand(int ref, long header) {
    memory.putLong(Refs.address(ref), Header.forwarded(header, ref));
    strandedToScan.push(ref);
    stranded.push(ref);
    if (!scanningStranded) {
      scanningStranded = true;
      while (!strandedToScan.isEmpty()) {
        memory.stopIfAbandoned();
        long object = Refs.address(strandedToScan.pop());
        scanYoung(object, memory.getInt(object + Header.SHAPE_OFFSET));
      }
      scanningStranded = false;
    }
    return ref;
  }

  private void restoreStranded() {
    for (int i = 0; i < stranded.size(); i++) {
      memory.putInt(Refs.address(stranded.get(i)), CellState.NEW_WHITE.code());
    }
    stranded.clear();
    strandedToScan.clear();
  }

  /** The objects now in to-space. */
  long survivors() {
    return survivors;
  }

  /** The first age at which the survivors up to it exceed their target share of the space. */
  int nextTenuringThreshold(SerialSettings settings) {
    long targetWords = to.capacityBytes() / Refs.WORD_BYTES * settings.targetSurvivorRatio() / 100;
    return AgeTable.threshold(bytesByAge, targetWords, settings.maxTenuringThreshold());
  }
}
