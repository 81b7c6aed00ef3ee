package dev.heaplab.plan.serial;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.PROMOTED_BYTES;
import static dev.heaplab.heap.stats.Counter.PROMOTION_FAILURES;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.heap.stats.Counter.SURVIVOR_COPIED_BYTES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.barrier.RememberedSet;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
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
import dev.heaplab.heap.verify.OldToYoungRemembered;
import dev.heaplab.heap.verify.StatesFollowAge;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.shared.BufferAllocator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The Serial collector's policy: where an object goes, and which collection runs when. */
final class SerialCollector implements Collector {
  /** Every so many full collections leave no dead space. */
  private static final int ALWAYS_COMPACT_COUNT = 4;

  private record Attachment(Crew crew, BufferAllocator eden) {}

  private final HeapParts parts;
  private final SerialSettings settings;
  private final Generations generations;
  private final RememberedSet remembered;
  private final Counters counters;
  private final PromotionForecast forecast = new PromotionForecast();
  private int tenuringThreshold;
  private long fullCollections;
  private boolean fullLeftEdenInUse;
  private boolean rememberedSetInDoubt;
  private @Nullable Attachment attachment;

  SerialCollector(HeapParts parts, SerialSettings settings) {
    this.parts = parts;
    this.settings = settings;
    generations = new Generations(parts.heap().layout(), settings);
    remembered = parts.barrierKind().rememberedSet(parts.heap(), parts.memory(), parts.self());
    counters = parts.self().counters();
    tenuringThreshold = settings.maxTenuringThreshold();
    Baseline baseline = settings.baseline();
    if (baseline != null) {
      parts.heap().formatFree(parts.memory(), generations.old.start(), generations.permanentEnd);
      forecast.sample(baseline.promotedBytes());
      fullCollections = 1;
    }
  }

  @Override
  public void attach(Crew crew) {
    attachment =
        new Attachment(
            crew, new BufferAllocator(parts.memory(), generations.eden, crew.mutators()));
  }

  @Override
  public void detach(boolean failed) {
    quiesce();
    attachment = null;
  }

  private Crew crew() {
    return Objects.requireNonNull(attachment).crew();
  }

  private BufferAllocator eden() {
    return Objects.requireNonNull(attachment).eden();
  }

  private void quiesce() {
    eden().retireBuffers();
    crew().handOver(parts);
  }

  @Override
  public long allocateSlow(MutatorState mutator, int shape) {
    long object = allocateBeforeCollecting(mutator, shape);
    if (object != NO_ROOM) {
      return object;
    }
    AtomicLong result = new AtomicLong();
    crew().safepoints().stopTheWorld(() -> result.set(collectAndAllocate(mutator, shape)));
    return result.get();
  }

  private long allocateBeforeCollecting(MutatorState mutator, int shape) {
    boolean tooLargeForEden = sizeOf(shape) > generations.eden.capacityBytes();
    return allocate(mutator, shape, tooLargeForEden || fullLeftEdenInUse);
  }

  private long collectAndAllocate(MutatorState mutator, int shape) {
    // Another mutator may have collected while this one waited for the pause.
    long object = allocateBeforeCollecting(mutator, shape);
    if (object == NO_ROOM) {
      collectYoungIfSafe(Cause.ALLOCATION_FAILURE);
      object = allocate(mutator, shape, true);
    }
    if (object == NO_ROOM) {
      collectFull(Cause.LAST_RESORT);
      object = allocate(mutator, shape, true);
    }
    return orOutOfMemory(object, shape);
  }

  private long allocate(MutatorState mutator, int shape, boolean oldToo) {
    long object = eden().allocate(mutator, shape, sizeOf(shape));
    return object == NO_ROOM && oldToo ? allocateInOld(mutator.participant, shape) : object;
  }

  @Override
  public long allocateTenured(MutatorState mutator, int shape) {
    long object = allocateInOld(mutator.participant, shape);
    return object == NO_ROOM ? orOutOfMemory(overflowOld(mutator, shape), shape) : object;
  }

  /** Fills eden and then from, as a full collection does with what old cannot hold. */
  private long overflowOld(MutatorState mutator, int shape) {
    long sizeBytes = sizeOf(shape);
    long object = eden().allocate(mutator, shape, sizeBytes);
    if (object == NO_ROOM && sizeBytes <= generations.from.freeBytes()) {
      object = generations.from.bump(sizeBytes);
      parts.memory().zero(object, object + sizeBytes);
      Header.initialize(mutator.participant.memory(), object, shape);
    }
    fullLeftEdenInUse = !generations.eden.isEmpty();
    return object;
  }

  private synchronized long allocateInOld(Participant mutator, int shape) {
    long sizeBytes = sizeOf(shape);
    if (sizeBytes > generations.old.freeBytes()) {
      return NO_ROOM;
    }
    long object = generations.old.bump(sizeBytes);
    parts.memory().zero(object, object + sizeBytes);
    Header.initialize(mutator.memory(), object, shape);
    parts.heap().bot().record(mutator.memory(), object, object + sizeBytes);
    // Its slots are all null, so its first scan is over as soon as it begins.
    mutator.changeState(object, CellState.NEW_WHITE, CellState.NEW_GREY);
    mutator.changeState(object, CellState.NEW_GREY, CellState.NEW_BLACK);
    return object;
  }

  private long sizeOf(int shape) {
    return parts.heap().shapes().sizeBytes(shape);
  }

  private long orOutOfMemory(long object, int shape) {
    if (object == NO_ROOM) {
      throw new SimulatedOutOfMemoryException(
          sizeOf(shape), generations.usedBytes(), parts.heap().layout().heapBytes());
    }
    return object;
  }

  @Override
  public void collect(CollectionKind kind) {
    crew()
        .safepoints()
        .stopTheWorld(
            () -> {
              switch (kind) {
                case YOUNG -> collectYoungIfSafe(Cause.REQUESTED);
                case FULL -> collectFull(Cause.REQUESTED);
              }
            });
  }

  private void collectYoungIfSafe(Cause cause) {
    quiesce();
    long mayPromote = Math.min(forecast.paddedBytes(), generations.youngUsedBytes());
    if (mayPromote > generations.old.freeBytes()
        || !generations.to.isEmpty()
        || rememberedSetInDoubt) {
      collectFull(cause);
    } else if (!collectYoung(cause)) {
      collectFull(Cause.PROMOTION_FAILURE);
    }
  }

  private boolean collectYoung(Cause cause) {
    rememberedSetInDoubt = true;
    crew().observer().reached(Moment.BEFORE_YOUNG);
    rememberedSetInDoubt = false;
    CollectionTimer timer = begin(CollectionKind.YOUNG, cause);
    long oldBefore = generations.old.usedBytes();
    long usedBefore = generations.usedBytes();
    Scavenger scavenger = new Scavenger(parts, generations, remembered, tenuringThreshold);
    if (!scavenger.scavenge(timer)) {
      counters.increment(PROMOTION_FAILURES);
      finish(timer);
      return false;
    }
    generations.eden.clear();
    generations.from.clear();
    generations.swapSurvivors();
    tenuringThreshold = scavenger.nextTenuringThreshold(settings);
    timer.setTenuringThreshold(tenuringThreshold);
    forecast.sample(generations.old.usedBytes() - oldBefore);
    counters.increment(YOUNG_COLLECTIONS);
    counters.add(PROMOTED_BYTES, generations.old.usedBytes() - oldBefore);
    counters.add(SURVIVOR_COPIED_BYTES, generations.from.usedBytes());
    counters.add(RECLAIMED_BYTES, usedBefore - generations.usedBytes());
    parts.ledger().absorb(counters);
    parts.ledger().setPopulation(CellState.NEW_WHITE, scavenger.survivors());
    finish(timer);
    crew().observer().reached(Moment.AFTER_COLLECTION);
    return true;
  }

  private void collectFull(Cause cause) {
    quiesce();
    // After a failed promotion the heap cannot be walked, or left, until this collection is over.
    Runnable poll = parts.memory()::stopIfAbandoned;
    if (cause != Cause.PROMOTION_FAILURE) {
      crew().observer().reached(Moment.BEFORE_FULL);
      poll = crew().safepoints()::checkAborted;
    }
    CollectionTimer timer = begin(CollectionKind.FULL, cause);
    long oldBefore = generations.old.usedBytes();
    long usedBefore = generations.usedBytes();
    new MarkCompact(parts, generations).collect(deadBytesAllowed(cause), poll, timer);
    remembered.rebuild(generations.old, generations.youngUsedBytes() == 0);
    timer.endPhase("compact");
    fullCollections++;
    fullLeftEdenInUse = !generations.eden.isEmpty();
    rememberedSetInDoubt = false;
    forecast.sample(generations.old.usedBytes() - oldBefore);
    counters.increment(FULL_COLLECTIONS);
    counters.add(RECLAIMED_BYTES, usedBefore - generations.usedBytes());
    finish(timer);
    crew().observer().reached(Moment.AFTER_COLLECTION);
  }

  private long deadBytesAllowed(Cause cause) {
    boolean compactFully =
        cause == Cause.LAST_RESORT || (fullCollections + 1) % ALWAYS_COMPACT_COUNT == 0;
    return compactFully ? 0 : generations.old.capacityBytes() * settings.deadRatio() / 100;
  }

  private CollectionTimer begin(CollectionKind kind, Cause cause) {
    return new CollectionTimer(kind, cause, parts.ledger(), spaces(), crew().observer());
  }

  private void finish(CollectionTimer timer) {
    parts.ledger().absorb(counters);
    timer.finish(this);
  }

  @Override
  public TenuredRoom tenuredRoom() {
    List<BumpSpace> spaces = List.of(generations.old, generations.eden, generations.from);
    long baselineBytes = generations.permanentEnd - generations.old.start();
    return new TenuredRoom(
        spaces.stream().mapToLong(BumpSpace::capacityBytes).sum() - baselineBytes,
        spaces.stream().mapToLong(BumpSpace::freeBytes).sum());
  }

  @Override
  public List<SpaceUsage> spaces() {
    return generations.usage();
  }

  @Override
  public long oldUsedBytes() {
    return generations.old.usedBytes();
  }

  @Override
  public HeapView view() {
    if (attachment != null) {
      attachment.eden().makeParsable();
    }
    return new HeapView(parts, spaces(), false);
  }

  @Override
  public List<Invariant> invariants(HeapView view, Moment moment) {
    return moment == Moment.BEFORE_FULL
        ? List.of()
        : List.of(new StatesFollowAge(view), new OldToYoungRemembered(view, true));
  }

  @Override
  public void close() {
    parts.self().grey().stack().clear();
  }
}
