package dev.heaplab.plan.semispace;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.StatesFollowAge;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.shared.BufferAllocator;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Copies what is reachable from one half of the heap to the other, breadth first. */
final class SemispaceCollector implements Collector {
  private final HeapParts parts;
  private final NativeMemory memory;
  private final Shapes shapes;
  private final long youngBytes;
  private final boolean poison;
  private BumpSpace from;
  private BumpSpace to;
  private long survivorBytes;
  private Crew crew;
  private BufferAllocator buffers;

  SemispaceCollector(HeapParts parts, long youngBytes, boolean poison) {
    this.parts = parts;
    parts.committed().commit(Refs.HEAP_START, parts.heap().layout().end());
    this.youngBytes = youngBytes;
    this.poison = poison;
    memory = parts.memory();
    shapes = parts.heap().shapes();
    from = new BumpSpace(Refs.HEAP_START, parts.heap().layout().heapBytes() / 2);
    to = new BumpSpace(from.end(), from.capacityBytes());
  }

  @Override
  public void attach(Crew crew) {
    this.crew = crew;
    buffers = new BufferAllocator(memory, from, crew.mutators());
  }

  @Override
  public void detach(boolean failed) {
    buffers.retireBuffers();
    crew.handOver(parts);
  }

  @Override
  public long allocateSlow(MutatorState mutator, int shape) {
    boolean due = from.usedBytes() - survivorBytes >= youngBytes;
    AtomicLong object =
        new AtomicLong(
            due ? MutatorState.NO_ROOM : buffers.allocate(mutator, shape, shapes.sizeBytes(shape)));
    if (object.get() == MutatorState.NO_ROOM) {
      crew.safepoints()
          .stopTheWorld(
              () -> {
                flip(Cause.ALLOCATION_FAILURE);
                object.set(allocateTenured(mutator, shape));
              });
    }
    return object.get();
  }

  @Override
  public long allocateTenured(MutatorState mutator, int shape) {
    long object = buffers.allocate(mutator, shape, shapes.sizeBytes(shape));
    if (object == MutatorState.NO_ROOM) {
      throw new SimulatedOutOfMemoryException(
          shapes.sizeBytes(shape), from.usedBytes(), from.capacityBytes());
    }
    return object;
  }

  @Override
  public TenuredRoom tenuredRoom() {
    return new TenuredRoom(from.capacityBytes(), from.freeBytes());
  }

  @Override
  public void collect(CollectionKind kind) {
    crew.safepoints().stopTheWorld(() -> flip(Cause.REQUESTED));
  }

  private void flip(Cause cause) {
    detach(false);
    crew.observer().reached(Moment.BEFORE_FULL);
    CollectionTimer timer =
        new CollectionTimer(CollectionKind.FULL, cause, parts, spaces(), crew.observer());
    long copied = copyReachable();
    Counters counters = parts.self().counters();
    counters.increment(FULL_COLLECTIONS);
    counters.add(SemispacePlan.COPIED_OBJECTS, copied);
    counters.add(RECLAIMED_BYTES, from.usedBytes() - to.usedBytes());
    parts.ledger().absorb(counters);
    parts.ledger().setPopulation(CellState.NEW_WHITE, copied);
    if (poison) {
      memory.fill(from.start(), from.top(), (byte) 0xDB);
    }
    BumpSpace emptied = from;
    from = to;
    to = emptied;
    to.clear();
    survivorBytes = from.usedBytes();
    attach(crew);
    timer.endPhase("copy");
    timer.finish(this);
    crew.observer().reached(Moment.AFTER_COLLECTION);
  }

  private long copyReachable() {
    parts.roots().strong().forEach(roots -> roots.update(this::forward));
    long copied = 0;
    for (long object = to.start(); object < to.top(); copied++) {
      int shape = Header.loadShape(memory, object);
      for (long slot = shapes.firstSlot(object, shape);
          slot < shapes.slotsEnd(object, shape);
          slot += Refs.BYTES) {
        memory.putInt(
            slot, memory.getInt(slot) == Refs.NULL ? Refs.NULL : forward(memory.getInt(slot)));
      }
      object += shapes.sizeBytes(shape);
    }
    parts.roots().sweepWeak(new WeakRoots.Fates(true, this::fate, _ -> false));
    return copied;
  }

  private int forward(int ref) {
    if (fate(ref) == Refs.NULL) {
      long sizeBytes = shapes.sizeBytes(Header.loadShape(memory, Refs.address(ref)));
      long copy = to.bump(sizeBytes);
      memory.copy(Refs.address(ref), copy, sizeBytes);
      memory.putInt(Refs.address(ref), Header.forwardingMark(Refs.of(copy)));
    }
    return fate(ref);
  }

  private int fate(int ref) {
    long header = memory.getLong(Refs.address(ref));
    return Header.isForwarded(header) ? Header.forwardee(header) : Refs.NULL;
  }

  @Override
  public List<SpaceUsage> spaces() {
    return Stream.of(from.usage(SemispacePlan.FROM), to.usage(SemispacePlan.TO))
        .sorted(Comparator.comparingLong(SpaceUsage::offset))
        .toList();
  }

  @Override
  public long oldUsedBytes() {
    return 0;
  }

  @Override
  public HeapView view() {
    if (buffers != null) {
      buffers.makeParsable();
    }
    return new HeapView(parts, spaces(), false);
  }

  @Override
  public List<Invariant> invariants(HeapView view, Moment moment) {
    return List.of(new StatesFollowAge(view));
  }
}
