package dev.heaplab.plan.g1;

import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.heap.verify.StatesFollowAge;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.Safepoints;
import dev.heaplab.plan.g1.log.G1Dialect;
import dev.heaplab.plan.g1.marking.Liveness;
import dev.heaplab.plan.g1.marking.MarkingCycle;
import dev.heaplab.plan.g1.policy.G1Policy;
import dev.heaplab.plan.g1.policy.PauseCosts;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.RegionAllocator;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.RegionUsage;
import dev.heaplab.plan.g1.remset.CardsCoverReferences;
import dev.heaplab.plan.shared.ModelledClock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * G1 as mutators, markers and scripts meet it: what each must do, or wait for, before it goes on.
 */
final class G1Collector implements Collector, ConcurrentMarking {
  /** The ends of regions waste about this part of a heap that is filled with small objects. */
  private static final int WASTE_DIVISOR = 64;

  private final G1Heap heap;
  private final G1Policy policy;
  private final RegionAllocator allocator;
  private final ModelledClock clock;
  private final G1Pauses pauses;

  G1Collector(HeapParts parts, G1Settings settings) {
    heap = new G1Heap(parts, settings);
    policy = new G1Policy(heap);
    allocator = new RegionAllocator(heap, policy::youngTarget);
    clock = new ModelledClock(new G1Dialect(), allocator::allocatedBytes);
    pauses = new G1Pauses(heap, policy, allocator, clock, this);
  }

  @Override
  public boolean readsClock() {
    G1Settings settings = heap.settings;
    return !settings.heap().isFixed()
        || !settings.young().isFixed()
        || settings.markingDelayBytes() == null;
  }

  @Override
  public void attach(Crew crew) {
    clock.beginRun(crew.pricing());
    policy.price(PauseCosts.of(crew.pricing()));
    pauses.attach(crew);
  }

  @Override
  public void detach(boolean failed) {
    pauses.detach(failed);
  }

  @Override
  public boolean copiesDepthFirst() {
    return true;
  }

  @Override
  public boolean softRuleFollowsYoungPauses() {
    return true;
  }

  @Override
  public void staticStored(MutatorState mutator, int value) {
    heap.statics.stored(mutator.participant, value);
  }

  @Override
  public long allocateSlow(MutatorState mutator, int shape) {
    pauses.refinement().poll(mutator.participant);
    pauses.cycle().ifPresent(cycle -> pace(cycle, mutator));
    long sizeBytes = heap.shapes.sizeBytes(shape);
    boolean startsCycle = heap.settings.isHumongous(sizeBytes) && policy.isOverThreshold(sizeBytes);
    long object = startsCycle ? NO_ROOM : allocator.allocate(mutator, shape);
    if (object != NO_ROOM) {
      return object;
    }
    AtomicLong result = new AtomicLong();
    pauses.stopTheWorld(
        () -> {
          result.set(collectAndAllocate(mutator, shape));
          endWhatIsDue();
        });
    if (result.get() == NO_ROOM) {
      throw RegionUsage.outOfMemory(heap, sizeBytes);
    }
    return result.get();
  }

  private long collectAndAllocate(MutatorState mutator, int shape) {
    long sizeBytes = heap.shapes.sizeBytes(shape);
    boolean humongous = heap.settings.isHumongous(sizeBytes);
    if (humongous && policy.isOverThreshold(sizeBytes)) {
      policy.testThreshold(sizeBytes);
      pauses.evacuate(Cause.HUMONGOUS_ALLOCATION, false);
    }
    // That, or another mutator's pause while this one waited, may have made room.
    long object = allocator.allocate(mutator, shape);
    if (object != NO_ROOM) {
      return object;
    }
    pauses.evacuate(humongous ? Cause.HUMONGOUS_ALLOCATION : Cause.ALLOCATION_FAILURE, false);
    object = allocateOrExpand(mutator, shape);
    for (Cause cause : List.of(Cause.ALLOCATION_FAILURE, Cause.LAST_RESORT)) {
      if (object == NO_ROOM) {
        pauses.collectFull(cause, sizeBytes);
        object = allocateOrExpand(mutator, shape);
      }
    }
    if (humongous && object != NO_ROOM) {
      policy.testThreshold(0);
    }
    return object;
  }

  /** Eden commits no region by itself, but one is worth committing to avoid a full collection. */
  private long allocateOrExpand(MutatorState mutator, int shape) {
    if (heap.regions.count(RegionKind.FREE) == 0) {
      heap.expand(1);
    }
    return allocator.allocate(mutator, shape);
  }

  /** At the end of a pause: a cycle that is given no time at all is over before anyone goes on. */
  private void endWhatIsDue() {
    if (pauses.cycle().filter(this::isDue).isPresent()) {
      pauses.finishCycle();
    }
    pauses.endCycleUnlessMarking();
  }

  /**
   * Whether a cycle has had its {@code markingDelay}. Markers with threads take the time they take.
   */
  private boolean isDue(MarkingCycle cycle) {
    return hasFixedDelay()
        && !cycle.isStepping()
        && cycle.allocatedSinceStart(allocator.allocatedBytes())
            >= requireNonNull(heap.settings.markingDelayBytes());
  }

  private boolean hasFixedDelay() {
    return heap.settings.markingDelayBytes() != null
        && !pauses.crew().safepoints().markersHaveThreads();
  }

  /**
   * G1 never holds a mutator back. But markers without threads work only while one waits for them.
   */
  private void pace(MarkingCycle cycle, MutatorState mutator) {
    if (cycle.isStepping()) {
      return;
    }
    cycle.share(mutator.participant);
    Safepoints safepoints = pauses.crew().safepoints();
    if (isDue(cycle)) {
      finish();
    } else if (!safepoints.markersHaveThreads()) {
      double now = clock.mutatorMillis();
      safepoints.awaitMarkers(
          () -> !needsMarkers() || cycle.markersAreIdle() || cycle.hasEarned(now));
    }
  }

  @Override
  public long allocateTenured(MutatorState mutator, int shape) {
    long object = allocator.allocateTenured(mutator.participant, shape);
    if (object == NO_ROOM) {
      throw RegionUsage.outOfMemory(heap, heap.shapes.sizeBytes(shape));
    }
    return object;
  }

  @Override
  public TenuredRoom tenuredRoom() {
    long usableBytes = heap.settings.regionBytes() - heap.settings.regionBytes() / WASTE_DIVISOR;
    int permanentRegions = heap.regions.span(heap.settings.permanentBytes());
    return new TenuredRoom(
        (heap.regions.size() - permanentRegions) * usableBytes,
        (heap.regions.count(RegionKind.FREE) + heap.regions.size() - heap.regions.committed())
            * usableBytes);
  }

  @Override
  public void collect(CollectionKind kind) {
    pauses.stopTheWorld(
        () -> {
          switch (kind) {
            case YOUNG -> pauses.evacuate(Cause.REQUESTED, false);
            case FULL -> pauses.collectFull(Cause.REQUESTED, 0);
          }
          endWhatIsDue();
        });
  }

  @Override
  public void systemGc() {
    switch (heap.settings.explicitGc()) {
      case FULL -> collect(CollectionKind.FULL);
      case CONCURRENT ->
          // The caller waits for a whole cycle of its own.
          pauses.stopTheWorld(
              () -> {
                startCycle(false);
                pauses.finishCycle();
              });
      case DISABLED -> {}
    }
  }

  @Override
  public void metadataThreshold() {
    pauses.stopTheWorld(
        () -> {
          if (pauses.cycle().isEmpty()) {
            policy.requestCycle();
            pauses.evacuate(Cause.METADATA, false);
            endWhatIsDue();
          }
        });
  }

  @Override
  public boolean needsMarkers() {
    return pauses.cycle().filter(cycle -> !cycle.isStepping()).isPresent();
  }

  @Override
  public boolean markerStep(int markerIndex, int maxObjects) {
    MarkingCycle cycle = pauses.cycle().filter(open -> !open.isStepping()).orElse(null);
    if (cycle == null) {
      return false;
    }
    boolean found = cycle.step(pauses.crew(), markerIndex, maxObjects);
    if (!found && cycle.markersAreIdle() && !hasFixedDelay()) {
      pauses.stopTheWorld(
          () -> pauses.cycle().filter(cycle::equals).ifPresent(_ -> pauses.finishCycle()));
    }
    return found;
  }

  @Override
  public boolean refine(int markerIndex) {
    return pauses.refinement().step(markerIndex);
  }

  /** A cycle always takes in all old objects, whatever the kind. It begins with a young pause. */
  @Override
  public void startStepping(CollectionKind kind) {
    pauses.stopTheWorld(() -> startCycle(true));
  }

  private void startCycle(boolean stepping) {
    pauses.finishCycle();
    while (pauses.cycle().isEmpty()) {
      policy.demandCycle();
      pauses.evacuate(Cause.REQUESTED, stepping);
    }
  }

  @Override
  public boolean isStepping() {
    return pauses.cycle().filter(MarkingCycle::isStepping).isPresent();
  }

  @Override
  public int step() {
    AtomicInteger scanned = new AtomicInteger();
    pauses.stopTheWorld(() -> scanned.set(pauses.cycle().orElseThrow().scanOne()));
    return scanned.get();
  }

  @Override
  public boolean keeps(long object) {
    return Liveness.isLive(heap, object);
  }

  @Override
  public void finish() {
    if (pauses.cycle().isPresent()) {
      pauses.stopTheWorld(pauses::finishCycle);
    }
  }

  @Override
  public Optional<ConcurrentMarking> concurrentMarking() {
    return Optional.of(this);
  }

  @Override
  public List<SpaceUsage> spaces() {
    return RegionUsage.spaces(heap.regions, heap.settings.regionBytes());
  }

  @Override
  public long oldUsedBytes() {
    return RegionUsage.usedBytes(heap.regions, RegionKind.OLD)
        + RegionUsage.usedBytes(heap.regions, RegionKind.HUMONGOUS);
  }

  @Override
  public Map<Counter, Long> levels() {
    return RegionUsage.levels(heap.regions, heap.settings.regionBytes());
  }

  @Override
  public HeapView view() {
    pauses.makeParsable();
    return new HeapView(heap.parts, RegionUsage.ranges(heap.regions), false);
  }

  @Override
  public List<Invariant> invariants(HeapView view, Moment moment) {
    return switch (moment) {
      case BEFORE_YOUNG, AFTER_COLLECTION ->
          List.of(
              new StatesFollowAge(view, CellState.NEW_GREY), new CardsCoverReferences(heap, view));
      default -> List.of();
    };
  }

  @Override
  public void close() {
    heap.close();
  }
}
