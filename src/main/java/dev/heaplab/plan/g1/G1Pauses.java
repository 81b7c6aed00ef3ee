package dev.heaplab.plan.g1;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.g1.evacuation.EvacuatingPause;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.plan.g1.marking.Liveness;
import dev.heaplab.plan.g1.marking.MarkingCycle;
import dev.heaplab.plan.g1.policy.G1Policy;
import dev.heaplab.plan.g1.policy.HeapSizer;
import dev.heaplab.plan.g1.policy.PauseKind;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionAllocator;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.remset.Refinement;
import dev.heaplab.plan.shared.ModelledClock;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What happens with the world stopped, from gathering the threads' work to handing it back. */
final class G1Pauses {
  private final G1Heap heap;
  private final G1Policy policy;
  private final RegionAllocator allocator;
  private final Collector collector;
  private final EvacuatingPause evacuation;
  private final ModelledClock clock;
  private final HeapSizer sizer;
  private @Nullable Crew crew;
  private @Nullable Refinement refinement;

  /** Changes only with the world stopped. */
  private volatile @Nullable MarkingCycle cycle;

  /** Set when the verifier has found a reference that no card or remembered set knows of. */
  private boolean cardsInDoubt;

  G1Pauses(
      G1Heap heap,
      G1Policy policy,
      RegionAllocator allocator,
      ModelledClock clock,
      Collector collector) {
    this.clock = clock;
    this.heap = heap;
    this.policy = policy;
    this.allocator = allocator;
    this.collector = collector;
    evacuation = new EvacuatingPause(heap);
    sizer = new HeapSizer(heap, clock);
  }

  void attach(Crew newCrew) {
    crew = newCrew;
    refinement = new Refinement(heap, newCrew, policy.maxPendingCards());
    cycle().ifPresent(open -> open.continueWith(newCrew));
  }

  void detach(boolean failed) {
    gather();
    if (failed && cycle().filter(open -> !open.isStepping()).isPresent()) {
      abortCycle();
      heap.settleOldCells();
    }
    endCycleUnlessMarking();
    crew = null;
    refinement = null;
  }

  Crew crew() {
    return requireNonNull(crew);
  }

  Refinement refinement() {
    return requireNonNull(refinement);
  }

  Optional<MarkingCycle> cycle() {
    return Optional.ofNullable(cycle);
  }

  void makeParsable() {
    if (crew != null) {
      crew.mutators().forEach(allocator::makeParsable);
    }
  }

  /** Runs a pause that has every thread's buffer, logs and counts to itself. */
  void stopTheWorld(Runnable pause) {
    crew()
        .safepoints()
        .stopTheWorld(
            () -> {
              gather();
              pause.run();
              cycle().ifPresent(MarkingCycle::resume);
              refinement().resume();
              crew().safepoints().wakeMarkers();
            });
  }

  private void gather() {
    crew().mutators().forEach(allocator::retire);
    refinement().gather();
    cycle().ifPresent(open -> open.gather(crew()));
    crew().handOver(heap.parts);
  }

  /** The next evacuating pause. A cycle that it starts is left to a script if {@code stepping}. */
  void evacuate(Cause cause, boolean stepping) {
    if (cardsInDoubt) {
      collectFull(cause, 0);
      return;
    }
    cardsInDoubt = true;
    crew().observer().reached(Moment.BEFORE_YOUNG);
    cardsInDoubt = false;
    PauseKind kind = policy.nextPause();
    CollectionTimer timer = begin(Spelling.of(CollectionKind.YOUNG), cause);
    timer.setVariant(Spelling.of(kind));
    EvacuatingPause.Lessons lessons =
        evacuation.run(kind, policy, allocator.releaseRegions(), timer);
    sizer.growByTime();
    // The cycle is undone if eager reclaim has freed as much as the humongous allocation needed.
    boolean marks =
        kind == PauseKind.CONCURRENT_START
            && (cause != Cause.HUMONGOUS_ALLOCATION || policy.isOverThreshold(0));
    policy.pauseEnded(kind, lessons, allocator.allocatedBytes());
    if (marks) {
      MarkingCycle started = new MarkingCycle(heap, allocator.allocatedBytes(), clock, stepping);
      started.continueWith(crew());
      cycle = started;
      heap.settleOldCells();
      timer.endPhase("snapshot");
    } else if (kind == PauseKind.CONCURRENT_START) {
      timer.note(G1Log.UNDONE, 1);
    }
    finish(timer);
    if (marks) {
      crew().observer().reached(Moment.AT_SNAPSHOT);
    }
  }

  /** {@code requestBytes} is the object that waits for it, or 0. */
  void collectFull(Cause cause, long requestBytes) {
    crew().observer().reached(Moment.BEFORE_FULL);
    CollectionTimer timer = begin(Spelling.of(CollectionKind.FULL), cause);
    abortCycle();
    FullCompaction compaction = new FullCompaction(heap, cause == Cause.LAST_RESORT);
    compaction.mark(crew().safepoints()::checkAborted);
    timer.endPhase("mark");
    allocator.releaseRegions();
    evacuation.toOld().releaseRegion();
    compaction.compact(timer);
    sizer.fitToContents(requestBytes);
    cardsInDoubt = false;
    policy.fullCollectionEnded(allocator.allocatedBytes());
    finish(timer);
  }

  /** Remark and cleanup, if a cycle is open. */
  void finishCycle() {
    MarkingCycle open = cycle;
    if (open == null) {
      return;
    }
    open.stopStepping();
    CollectionTimer timer = begin(G1Log.MARKING, Cause.MARKING_DONE);
    timer.addConcurrentPhase("mark", crew().observer().nanos() - open.startedAtNanos());
    open.finish(crew());
    crew().observer().reached(Moment.AFTER_MARKING).ifPresent(timer::setFloatingGarbageBytes);
    cycle = null;
    long oldBytesBefore = heap.regions.oldBytes();
    Liveness liveness = new Liveness(heap);
    List<Region> sparse = liveness.reclaim();
    allocator.releaseTenuringRegion();
    Region carried = evacuation.toOld().carriedOver();
    if (carried != null && carried.kind != RegionKind.OLD) {
      evacuation.toOld().releaseRegion();
    }
    sparse.removeIf(region -> region.equals(carried) || region.permanentEnd > region.bottom);
    sizer.fitToContents(0);
    policy.remarked(sparse, oldBytesBefore - heap.regions.oldBytes());
    heap.counters.increment(G1Counters.REMARKS);
    timer.endPhase("remark");
    timer.nextPause();
    liveness.rebuild();
    policy.cycleEnded();
    timer.endPhase("rebuild");
    finish(timer);
  }

  private void abortCycle() {
    cycle().ifPresent(MarkingCycle::abort);
    cycle = null;
  }

  /** Lets a new cycle begin after one that was undone or aborted. */
  void endCycleUnlessMarking() {
    if (cycle == null) {
      policy.cycleEnded();
    }
  }

  private CollectionTimer begin(String kind, Cause cause) {
    heap.parts.ledger().absorb(heap.counters);
    CollectionTimer timer =
        new CollectionTimer(kind, cause, heap.parts, collector.spaces(), crew().observer());
    timer.note(G1Log.REGION_BYTES, heap.settings.regionBytes());
    G1Log.KINDS.forEach(each -> timer.note(G1Log.regionsBefore(each), heap.regions.count(each)));
    return timer;
  }

  private void finish(CollectionTimer timer) {
    timer.note(G1Log.EDEN_TARGET, policy.youngTarget() - heap.regions.count(RegionKind.SURVIVOR));
    heap.parts.ledger().absorb(heap.counters);
    sizer.paused(timer.finish(collector));
    crew().observer().reached(Moment.AFTER_COLLECTION);
  }
}
