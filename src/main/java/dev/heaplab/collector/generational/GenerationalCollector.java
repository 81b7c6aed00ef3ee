package dev.heaplab.collector.generational;

import dev.heaplab.barrier.RememberedSet;
import dev.heaplab.collector.Cause;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.ConcurrentMarking;
import dev.heaplab.collector.Crew;
import dev.heaplab.collector.FreeSpace;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.MutatorState;
import dev.heaplab.collector.Recorder;
import dev.heaplab.collector.SimulatedOutOfMemoryException;
import dev.heaplab.collector.SpaceUsage;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Counters;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Participant;
import dev.heaplab.heap.Space;
import dev.heaplab.memory.Memory;
import dev.heaplab.memory.NativeMemory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The Serial collector's policy: where an object goes, and which collection runs when. */
public final class GenerationalCollector implements Collector {
  /** Every so many full collections leave no dead space. */
  private static final int ALWAYS_COMPACT_COUNT = 4;

  private static final long NO_ROOM = 0;

  private record Attachment(Crew crew, EdenAllocator eden) {}

  private final HeapParts parts;
  private final GenerationalSettings settings;
  private final Generations generations;
  private final RememberedSet remembered;
  private final Counters counters;
  private final PromotionForecast forecast = new PromotionForecast();
  private int tenuringThreshold;
  private long fullCollections;
  private boolean fullLeftEdenInUse;
  private boolean rememberedSetInDoubt;
  private @Nullable Attachment attachment;

  public GenerationalCollector(HeapParts parts, GenerationalSettings settings) {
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
        new Attachment(crew, new EdenAllocator(parts.memory(), generations.eden, crew.mutators()));
  }

  @Override
  public void detach(boolean failed) {
    quiesce();
    attachment = null;
  }

  private Crew crew() {
    return Objects.requireNonNull(attachment).crew();
  }

  private EdenAllocator eden() {
    return Objects.requireNonNull(attachment).eden();
  }

  private void quiesce() {
    eden().retireBuffers();
    parts.gather(crew());
  }

  @Override
  public void initialize(Memory memory, MutatorState mutator, long object, int shape) {
    // The ordered stores of a header leave the age as they find it.
    parts.memory().putLong(object, 0);
    EdenAllocator.clearSlots(parts.memory(), object, shape);
    Header.initialize(memory, object, shape);
  }

  @Override
  public void initializePair(NativeMemory memory, MutatorState mutator, long object, int shape) {
    EdenAllocator.clearPair(memory, object, shape);
    memory.putLong(object, Header.fresh(shape));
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
    long sizeBytes = sizeOf(shape);
    if (sizeBytes > mutator.freeBytes() && !eden().refill(mutator, sizeBytes)) {
      return oldToo ? allocateInOld(mutator.participant, shape) : NO_ROOM;
    }
    long object = mutator.bump(sizeBytes);
    parts.memory().zero(object, object + sizeBytes);
    Header.initialize(mutator.participant.memory(), object, shape);
    return object;
  }

  @Override
  public long allocateTenured(MutatorState mutator, int shape) {
    return orOutOfMemory(allocateInOld(mutator.participant, shape), shape);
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
    crew().observer().beforeCollection(CollectionKind.YOUNG);
    rememberedSetInDoubt = false;
    Recorder recorder = begin(CollectionKind.YOUNG, cause);
    long oldBefore = generations.old.usedBytes();
    long usedBefore = generations.usedBytes();
    Scavenger scavenger = new Scavenger(parts, generations, remembered, tenuringThreshold);
    if (!scavenger.scavenge(recorder)) {
      counters.promotionFailures++;
      finish(recorder);
      return false;
    }
    generations.eden.clear();
    generations.from.clear();
    generations.swapSurvivors();
    tenuringThreshold = scavenger.nextTenuringThreshold(settings);
    recorder.setTenuringThreshold(tenuringThreshold);
    forecast.sample(generations.old.usedBytes() - oldBefore);
    counters.youngCollections++;
    counters.promotedBytes += generations.old.usedBytes() - oldBefore;
    counters.survivorCopiedBytes += generations.from.usedBytes();
    counters.reclaimedBytes += usedBefore - generations.usedBytes();
    parts.ledger().absorb(counters);
    parts.ledger().setPopulation(CellState.NEW_WHITE, scavenger.survivors());
    finish(recorder);
    crew().observer().afterCollection();
    return true;
  }

  private void collectFull(Cause cause) {
    quiesce();
    // After a failed promotion the heap cannot be walked, or left, until this collection is over.
    Runnable poll = () -> {};
    if (cause != Cause.PROMOTION_FAILURE) {
      crew().observer().beforeCollection(CollectionKind.FULL);
      poll = crew().safepoints()::checkAborted;
    }
    Recorder recorder = begin(CollectionKind.FULL, cause);
    long oldBefore = generations.old.usedBytes();
    long usedBefore = generations.usedBytes();
    new MarkCompact(parts, generations).collect(deadBytesAllowed(cause), poll, recorder);
    remembered.rebuild(generations.old, generations.youngUsedBytes() == 0);
    recorder.endPhase("compact");
    fullCollections++;
    fullLeftEdenInUse = !generations.eden.isEmpty();
    rememberedSetInDoubt = false;
    forecast.sample(generations.old.usedBytes() - oldBefore);
    counters.fullCollections++;
    counters.reclaimedBytes += usedBefore - generations.usedBytes();
    finish(recorder);
    crew().observer().afterCollection();
  }

  private long deadBytesAllowed(Cause cause) {
    boolean compactFully =
        cause == Cause.LAST_RESORT || (fullCollections + 1) % ALWAYS_COMPACT_COUNT == 0;
    return compactFully ? 0 : generations.old.capacityBytes() * settings.deadRatio() / 100;
  }

  private Recorder begin(CollectionKind kind, Cause cause) {
    return new Recorder(kind, cause, parts.ledger(), spaces(), crew().observer());
  }

  private void finish(Recorder recorder) {
    parts.ledger().absorb(counters);
    recorder.finish(this);
  }

  @Override
  public TenuredRoom tenuredRoom() {
    Space old = generations.old;
    return new TenuredRoom(old.end() - generations.permanentEnd, old.freeBytes());
  }

  @Override
  public Optional<ConcurrentMarking> concurrentMarking() {
    return Optional.empty();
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
  public Optional<FreeSpace> freeSpace() {
    return Optional.empty();
  }

  @Override
  public void makeParsable() {
    if (attachment != null) {
      attachment.eden().makeParsable();
    }
  }

  @Override
  public void close() {
    parts.self().grey().stack().clear();
  }
}
