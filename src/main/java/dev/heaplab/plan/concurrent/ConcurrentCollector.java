package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.metadata.WorkQueue;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BlockSplitter;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.space.SweptSpace;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.OldToYoungRemembered;
import dev.heaplab.heap.verify.StatesFollowAge;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.Crew;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The concurrent collector's policy: when cycles begin and end, and how mutators are held back. */
final class ConcurrentCollector implements Collector, ConcurrentMarking {
  private static final long MAX_BUFFER_BYTES = 16 << 10;
  private static final int MIN_BUFFERS_PER_CYCLE = 8;

  /** While marking, a mutator polls at least this often, which is when markers can overtake it. */
  private static final int MAX_BYTES_BETWEEN_POLLS = 2048;

  private record Attachment(Crew crew, MarkerTeam team, long bufferBytes) {}

  private record OpenCycle(CollectionTimer timer, Pacer pacer, boolean stepping) {}

  private final HeapParts parts;
  private final long youngBytes;
  private final SweptSpace space;
  private final CyclePauses cycles;
  private final BlockSplitter splitter;
  private @Nullable Attachment attachment;

  /** Passed on from run to run, so that a script sent in pieces allocates as it would whole. */
  private @Nullable MutatorState spareBuffer;

  /** Changes only with the world stopped. */
  private volatile @Nullable OpenCycle open;

  /** Begins a young cycle whenever {@code youngBytes} have been allocated. */
  ConcurrentCollector(HeapParts parts, long youngBytes) {
    this.parts = parts;
    this.youngBytes = youngBytes;
    parts.committed().commit(Refs.HEAP_START, parts.heap().layout().end());
    space = new SweptSpace(parts.heap(), parts.memory());
    cycles = new CyclePauses(parts, space);
    splitter = new BlockSplitter(parts.heap());
  }

  @Override
  public void attach(Crew crew) {
    long share = youngBytes / ((long) MIN_BUFFERS_PER_CYCLE * crew.mutators().size());
    long bufferBytes = Math.clamp(Long.highestOneBit(share), Refs.WORD_BYTES, MAX_BUFFER_BYTES);
    attachment = new Attachment(crew, new MarkerTeam(parts, crew), bufferBytes);
    if (spareBuffer != null) {
      crew.mutators().getFirst().setBuffer(spareBuffer.cursor(), spareBuffer.end);
    }
    OpenCycle cycle = open;
    if (cycle != null) {
      cycle.timer().continueIn(crew.observer());
    }
  }

  @Override
  public void detach(boolean failed) {
    spareBuffer = crew().mutators().getFirst();
    crew().handOver(parts);
    if (failed && needsMarkers()) {
      cycles.abandon();
      open = null;
    }
    attachment = null;
  }

  private Attachment attachment() {
    return Objects.requireNonNull(attachment);
  }

  private Crew crew() {
    return attachment().crew();
  }

  @Override
  public Optional<Cutter> cutter() {
    return Optional.of(splitter::cutObject);
  }

  @Override
  public long allocateSlow(MutatorState mutator, int shape) {
    long sizeBytes = parts.heap().shapes().sizeBytes(shape);
    if (open == null && space.takenBytes() >= youngBytes && sizeBytes > mutator.freeBytes()) {
      crew().safepoints().stopTheWorld(this::beginIfDue);
    }
    pace(mutator, sizeBytes);
    long object = allocate(mutator, shape);
    if (object == NO_ROOM) {
      object = collectAndAllocate(mutator, shape);
    }
    mutator.setLimit(mutator.end);
    if (needsMarkers()) {
      mutator.pollWithin(MAX_BYTES_BETWEEN_POLLS);
    }
    return object;
  }

  private long allocate(MutatorState mutator, int shape) {
    long object = space.allocate(mutator, shape, attachment().bufferBytes());
    if (object != SweptSpace.AT_SEAM) {
      return object;
    }
    AtomicLong across = new AtomicLong();
    crew().safepoints().stopTheWorld(() -> across.set(space.allocateAlone(shape)));
    return across.get();
  }

  @Override
  public long allocateTenured(MutatorState mutator, int shape) {
    return orOutOfMemory(allocate(mutator, shape), shape);
  }

  private long orOutOfMemory(long object, int shape) {
    if (object == NO_ROOM) {
      long sizeBytes = parts.heap().shapes().sizeBytes(shape);
      SpaceUsage usage = space.usage(ConcurrentPlan.HEAP);
      throw new SimulatedOutOfMemoryException(sizeBytes, usage.usedBytes(), usage.capacityBytes());
    }
    return object;
  }

  /**
   * Hands the markers what the barrier has greyed, and waits until they have earned the allocation.
   */
  private void pace(MutatorState mutator, long sizeBytes) {
    OpenCycle cycle = open;
    if (cycle != null && !cycle.stepping()) {
      WorkQueue regreyed = mutator.participant.grey();
      regreyed.share(mutator.participant.memory(), regreyed.stack().size());
      double owed = cycle.pacer().charge(mutator.bytesSincePollWasSet() + sizeBytes);
      crew().safepoints().awaitMarkers(() -> isOver(cycle) || cycle.pacer().hasDone(owed));
    }
  }

  private long collectAndAllocate(MutatorState mutator, int shape) {
    finish();
    AtomicLong object = new AtomicLong(allocate(mutator, shape));
    if (object.get() == NO_ROOM) {
      runCycle(CollectionKind.FULL, Cause.ALLOCATION_FAILURE);
      object.set(allocate(mutator, shape));
    }
    if (object.get() == NO_ROOM) {
      // Other mutators may have taken what that cycle freed. With the world stopped they cannot.
      crew()
          .safepoints()
          .stopTheWorld(
              () -> {
                endCycle();
                begin(CollectionKind.FULL, Cause.LAST_RESORT, false);
                endCycle();
                long last = space.allocate(mutator, shape, attachment().bufferBytes());
                object.set(
                    orOutOfMemory(
                        last == SweptSpace.AT_SEAM ? space.allocateAlone(shape) : last, shape));
              });
    }
    return object.get();
  }

  @Override
  public void collect(CollectionKind kind) {
    runCycle(kind, Cause.REQUESTED);
  }

  private void runCycle(CollectionKind kind, Cause cause) {
    beginAfterOpenCycle(kind, cause, false);
    finish();
  }

  @Override
  public void startStepping(CollectionKind kind) {
    beginAfterOpenCycle(kind, Cause.REQUESTED, true);
  }

  private void beginAfterOpenCycle(CollectionKind kind, Cause cause, boolean stepping) {
    finish();
    crew()
        .safepoints()
        .stopTheWorld(
            () -> {
              // Another mutator may have begun one in between.
              endCycle();
              begin(kind, cause, stepping);
            });
  }

  private void beginIfDue() {
    if (open == null && space.takenBytes() >= youngBytes) {
      boolean full = space.oldBytes() * 3 > parts.heap().layout().heapBytes() * 2;
      begin(full ? CollectionKind.FULL : CollectionKind.YOUNG, Cause.ALLOCATION_BUDGET, false);
    }
  }

  private void begin(CollectionKind kind, Cause cause, boolean stepping) {
    CollectionTimer timer = cycles.begin(kind, cause, crew(), this);
    // Riptide lets a cycle run on until half as much again has been allocated.
    long headroomBytes = Math.min(Math.max(space.takenBytes(), youngBytes) / 2, space.freeBytes());
    open = new OpenCycle(timer, new Pacer(headroomBytes), true);
    if (!stepping) {
      releaseMarkers();
    }
  }

  private void releaseMarkers() {
    OpenCycle cycle = Objects.requireNonNull(open);
    attachment().team().start(cycles.usedCards());
    crew().mutators().forEach(mutator -> mutator.pollWithin(MAX_BYTES_BETWEEN_POLLS));
    open = new OpenCycle(cycle.timer(), cycle.pacer(), false);
    crew().safepoints().wakeMarkers();
  }

  private void endCycle() {
    OpenCycle cycle = open;
    if (cycle != null) {
      cycles.end(cycle.timer(), crew(), this);
      open = null;
    }
  }

  @SuppressWarnings("ReferenceEquality") // this very cycle
  private boolean isOver(OpenCycle cycle) {
    return open != cycle;
  }

  @Override
  public void finish() {
    if (isStepping()) {
      crew().safepoints().stopTheWorld(this::releaseMarkers);
    }
    OpenCycle cycle = open;
    if (cycle != null) {
      crew().safepoints().awaitMarkers(() -> isOver(cycle));
    }
  }

  @Override
  public boolean needsMarkers() {
    OpenCycle cycle = open;
    return cycle != null && !cycle.stepping();
  }

  @Override
  public boolean isStepping() {
    OpenCycle cycle = open;
    return cycle != null && cycle.stepping();
  }

  @Override
  public boolean markerStep(int markerIndex, int maxObjects) {
    OpenCycle cycle = open;
    if (cycle == null || cycle.stepping()) {
      return false;
    }
    MarkerTeam team = attachment().team();
    if (team.step(markerIndex, maxObjects, cycle.pacer())) {
      return true;
    }
    if (team.allIdle()) {
      crew()
          .safepoints()
          .stopTheWorld(
              () -> {
                if (!isOver(cycle)) {
                  endCycle();
                }
              });
    }
    return false;
  }

  @Override
  public int step() {
    AtomicInteger scanned = new AtomicInteger();
    crew().safepoints().stopTheWorld(() -> scanned.set(cycles.step(crew())));
    return scanned.get();
  }

  @Override
  public Optional<ConcurrentMarking> concurrentMarking() {
    return Optional.of(this);
  }

  @Override
  public TenuredRoom tenuredRoom() {
    return new TenuredRoom(
        SweptSpace.usable(parts.heap().layout().heapBytes()), SweptSpace.usable(space.freeBytes()));
  }

  @Override
  public List<SpaceUsage> spaces() {
    return List.of(space.usage(ConcurrentPlan.HEAP));
  }

  @Override
  public long oldUsedBytes() {
    return space.oldBytes();
  }

  @Override
  public Optional<FreeSpace> freeSpace() {
    return Optional.of(space.freeAfterSweep());
  }

  @Override
  public HeapView view() {
    // It is always parsable.
    return new HeapView(parts, spaces(), true);
  }

  @Override
  public List<Invariant> invariants(HeapView view, Moment moment) {
    return switch (moment) {
      case BEFORE_YOUNG_MARKING ->
          List.of(new StatesFollowAge(view), new OldToYoungRemembered(view, false));
      case AFTER_COLLECTION ->
          List.of(
              new StatesFollowAge(view),
              new OldToYoungRemembered(view, false),
              new SweptClean(view));
      default -> List.of();
    };
  }

  @Override
  public boolean keeps(long object) {
    return parts.heap().marks().isMarked(parts.memory(), object);
  }

  @Override
  public void close() {
    space.close();
    parts.self().grey().stack().clear();
  }
}
