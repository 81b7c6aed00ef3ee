package dev.heaplab.plan.shared.generations;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static java.util.Objects.requireNonNull;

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
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.OldToYoungRemembered;
import dev.heaplab.heap.verify.StatesFollowAge;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.shared.BufferAllocator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A collector of {@link Generations} that stops the world. This is how mutators meet it; a subclass
 * has the policy: which collection runs when, how it copies, and how the generations change size.
 */
public abstract class GenerationalCollector implements Collector {
  private record Attachment(Crew crew, BufferAllocator eden) {}

  protected final HeapParts parts;
  protected final Generations generations;
  protected final RememberedSet remembered;
  private final ExplicitGc explicitGc;

  /** Set when the verifier has found a reference to young that is not remembered. */
  private boolean rememberedSetInDoubt;

  private @Nullable Attachment attachment;

  protected GenerationalCollector(HeapParts parts, Generations generations, ExplicitGc explicitGc) {
    this.parts = parts;
    this.generations = generations;
    this.explicitGc = explicitGc;
    remembered = parts.barrierKind().rememberedSet(parts.heap(), parts.memory(), parts.self());
  }

  /** Whether an object for which eden has no room is tried in old before any collection. */
  protected abstract boolean triesOldFirst(long sizeBytes);

  /**
   * A young collection, with a full one instead of it or after it if need be.
   *
   * @param requestBytes the object that waits for it, or 0
   */
  protected abstract void collectYoung(Cause cause, long requestBytes);

  protected abstract void collectFull(Cause cause);

  @Override
  public void attach(Crew crew) {
    attachment =
        new Attachment(
            crew, new BufferAllocator(parts.memory(), generations.young.eden, crew.mutators()));
  }

  @Override
  public final void detach(boolean failed) {
    quiesce();
    attachment = null;
  }

  protected final Crew crew() {
    return requireNonNull(attachment).crew();
  }

  private BufferAllocator eden() {
    return requireNonNull(attachment).eden();
  }

  private void quiesce() {
    eden().retireBuffers();
    crew().handOver(parts);
  }

  @Override
  public final long allocateSlow(MutatorState mutator, int shape) {
    long object = allocateBeforeCollecting(mutator, shape);
    if (object != NO_ROOM) {
      return object;
    }
    AtomicLong result = new AtomicLong();
    crew().safepoints().stopTheWorld(() -> result.set(collectAndAllocate(mutator, shape)));
    return result.get();
  }

  private long allocateBeforeCollecting(MutatorState mutator, int shape) {
    long object = eden().allocate(mutator, shape, sizeOf(shape));
    return object == NO_ROOM ? allocateInOld(mutator, shape, false) : object;
  }

  private long collectAndAllocate(MutatorState mutator, int shape) {
    // Another mutator may have collected while this one waited for the pause.
    long object = allocateBeforeCollecting(mutator, shape);
    if (object == NO_ROOM) {
      quiesce();
      collectYoung(Cause.ALLOCATION_FAILURE, sizeOf(shape));
      object = allocateAnywhere(mutator, shape);
    }
    if (object == NO_ROOM) {
      collectFull(Cause.LAST_RESORT);
      object = allocateAnywhere(mutator, shape);
    }
    return orOutOfMemory(object, shape);
  }

  private long allocateAnywhere(MutatorState mutator, int shape) {
    long object = eden().allocate(mutator, shape, sizeOf(shape));
    return object == NO_ROOM ? allocateInOld(mutator, shape, true) : object;
  }

  private synchronized long allocateInOld(MutatorState mutator, int shape, boolean inAnyCase) {
    long sizeBytes = sizeOf(shape);
    long object =
        inAnyCase || triesOldFirst(sizeBytes) ? generations.old.allocate(sizeBytes) : NO_ROOM;
    if (object != NO_ROOM) {
      Participant self = mutator.participant;
      initialize(self, object, shape);
      parts.heap().bot().record(self.memory(), object, object + sizeBytes);
      // Its slots are all null, so its first scan is over as soon as it begins.
      self.changeState(object, CellState.NEW_WHITE, CellState.NEW_GREY);
      self.changeState(object, CellState.NEW_GREY, CellState.NEW_BLACK);
    }
    return object;
  }

  private void initialize(Participant mutator, long object, int shape) {
    parts.memory().zero(object, object + sizeOf(shape));
    Header.initialize(mutator.memory(), object, shape);
  }

  @Override
  public final long allocateTenured(MutatorState mutator, int shape) {
    long object = allocateInOld(mutator, shape, true);
    return object == NO_ROOM ? orOutOfMemory(overflowOld(mutator, shape), shape) : object;
  }

  /** Fills eden and then from, as a full collection does with what old cannot hold. */
  private long overflowOld(MutatorState mutator, int shape) {
    long object = eden().allocate(mutator, shape, sizeOf(shape));
    BumpSpace from = generations.young.from();
    if (object == NO_ROOM && sizeOf(shape) <= from.freeBytes()) {
      object = from.bump(sizeOf(shape));
      initialize(mutator.participant, object, shape);
    }
    oldOverflowed();
    return object;
  }

  /** Hears that long-lived objects have been put in young, because old is full. */
  protected void oldOverflowed() {}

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
  public final void collect(CollectionKind kind) {
    collect(kind, Cause.REQUESTED);
  }

  @Override
  public final void systemGc() {
    if (explicitGc != ExplicitGc.DISABLED) {
      collect(CollectionKind.FULL, Cause.REQUESTED);
    }
  }

  @Override
  public final void metadataThreshold() {
    collect(CollectionKind.FULL, Cause.METADATA);
  }

  private void collect(CollectionKind kind, Cause cause) {
    crew()
        .safepoints()
        .stopTheWorld(
            () -> {
              quiesce();
              switch (kind) {
                case YOUNG -> collectYoung(cause, 0);
                case FULL -> collectFull(cause);
              }
            });
  }

  /** Whether a young collection would find all that is live, and an empty space to copy it to. */
  protected final boolean canScavenge() {
    return generations.young.to().isEmpty() && !rememberedSetInDoubt;
  }

  protected final GenerationalPause beginYoung(Cause cause) {
    rememberedSetInDoubt = true;
    crew().observer().reached(Moment.BEFORE_YOUNG);
    rememberedSetInDoubt = false;
    return new GenerationalPause(this, CollectionKind.YOUNG, cause);
  }

  /** Compacts the heap. The caller may resize it, and then ends the pause. */
  protected final GenerationalPause compact(Cause cause, CompactionRules rules) {
    // After a failed promotion the heap cannot be walked, or left, until this collection is over.
    Runnable poll = parts.memory()::stopIfAbandoned;
    if (cause != Cause.PROMOTION_FAILURE) {
      crew().observer().reached(Moment.BEFORE_FULL);
      poll = crew().safepoints()::checkAborted;
    }
    GenerationalPause pause = new GenerationalPause(this, CollectionKind.FULL, cause);
    pause.compact(rules, poll);
    rememberedSetInDoubt = false;
    return pause;
  }

  @Override
  public final TenuredRoom tenuredRoom() {
    OldGeneration old = generations.old;
    List<BumpSpace> young = List.of(generations.young.eden, generations.young.from());
    return new TenuredRoom(
        old.reservedEnd()
            - old.permanentEnd
            + young.stream().mapToLong(BumpSpace::capacityBytes).sum(),
        old.availableBytes() + young.stream().mapToLong(BumpSpace::freeBytes).sum());
  }

  @Override
  public final List<SpaceUsage> spaces() {
    return generations.usage();
  }

  @Override
  public final long oldUsedBytes() {
    return generations.old.space.usedBytes();
  }

  @Override
  public final HeapView view() {
    if (attachment != null) {
      attachment.eden().makeParsable();
    }
    return new HeapView(parts, spaces(), false);
  }

  @Override
  public final List<Invariant> invariants(HeapView view, Moment moment) {
    return moment == Moment.BEFORE_FULL
        ? List.of()
        : List.of(new StatesFollowAge(view), new OldToYoungRemembered(view, true));
  }

  @Override
  public final void close() {
    parts.self().grey().stack().clear();
  }
}
