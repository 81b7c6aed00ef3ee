package dev.heaplab.plan.parallel;

import static dev.heaplab.heap.metadata.HeapLayout.MAX_THREADS_OF_A_KIND;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.plan.parallel.ParallelSettings.GRAIN;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.parallel.copying.Scavenge;
import dev.heaplab.plan.shared.ModelledClock;
import dev.heaplab.plan.shared.generations.GenerationalCollector;
import dev.heaplab.plan.shared.generations.GenerationalPause;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;
import dev.heaplab.plan.shared.generations.YoungGeneration;
import org.jspecify.annotations.Nullable;

/** The Parallel collector's policy: which collection runs when, and on how many workers. */
final class ParallelCollector extends GenerationalCollector {
  /** {@code HeapSizePerGCThread}. */
  private static final long BYTES_PER_WORKER = 43_620_760;

  private final ParallelSettings settings;
  private final OldGeneration old;
  private final YoungGeneration young;
  private final DensePrefix densePrefix;
  private final ModelledClock clock;
  private final @Nullable AdaptiveSizing sizing;
  private final @Nullable OverheadWatch overhead;

  ParallelCollector(HeapParts parts, ParallelSettings settings) {
    super(parts, generations(parts, settings), settings.explicitGc());
    this.settings = settings;
    old = generations.old;
    young = generations.young;
    densePrefix = new DensePrefix(parts, generations, settings);
    clock =
        new ModelledClock(
            new ParallelDialect(), () -> parts.ledger().totals().get(ALLOCATED_BYTES));
    ParallelSettings.Adaptive goals = settings.adaptive();
    sizing = goals == null ? null : new AdaptiveSizing(settings, goals, generations, clock);
    ParallelSettings.OverheadLimit limit = settings.overheadLimit();
    overhead = limit == null ? null : new OverheadWatch(limit, generations);
    if (settings.baseline() != null && settings.jdk() <= 21) {
      // The young collection before the baseline's full one, which had nothing old enough.
      old.samplePromotion(0);
      young.swapSurvivors();
    }
  }

  private static Generations generations(HeapParts parts, ParallelSettings settings) {
    OldGeneration old =
        new OldGeneration(
            parts,
            settings.old(),
            (requestBytes, _) -> Refs.alignUp(requestBytes, GRAIN),
            settings.sizeWeight(),
            settings.baseline());
    Generations generations = new Generations(parts, old, settings.young());
    long survivorBytes = settings.young().initialBytes() / settings.survivors().initialRatio();
    generations.young.divide(Math.max(GRAIN, survivorBytes & -GRAIN));
    // The upper one starts as from-space.
    generations.young.swapSurvivors();
    return generations;
  }

  @Override
  public boolean copiesDepthFirst() {
    return true;
  }

  @Override
  public void attach(Crew crew) {
    super.attach(crew);
    clock.beginRun(crew.pricing());
  }

  @Override
  public boolean readsClock() {
    return sizing != null;
  }

  @Override
  protected boolean triesOldFirst(long sizeBytes) {
    return sizeBytes >= young.eden.capacityBytes() / 2;
  }

  @Override
  protected void collectYoung(Cause cause, long requestBytes) {
    boolean wantsOld = settings.jdk() > 21 && triesOldFirst(requestBytes);
    if (wantsOld || !isPromotionSafe()) {
      compactAndResize(cause);
    } else if (!scavenge(cause)) {
      compactAndResize(Cause.PROMOTION_FAILURE);
    }
  }

  /** JDK 17 counts only the part of old that is committed. */
  private boolean isPromotionSafe() {
    long freeBytes = settings.jdk() == 17 ? old.space.freeBytes() : old.availableBytes();
    return canScavenge() && generations.expectedPromotionBytes() < freeBytes;
  }

  private boolean scavenge(Cause cause) {
    GenerationalPause pause = beginYoung(cause);
    Scavenge.Orders orders =
        new Scavenge.Orders(
            workers(),
            tenuringThreshold(),
            settings.workers().youngPlabWords(),
            settings.workers().oldPlabWords());
    Scavenge.Outcome outcome =
        new Scavenge(parts, generations, remembered, orders).run(crew().safepoints());
    pause.timer().note("workers", orders.workers());
    pause.timer().endPhase("evacuate");
    if (outcome.succeeded()) {
      pause.scavenged(outcome.survivors(), outcome.wastedBytes());
      old.samplePromotion(pause.promotedBytes());
    } else {
      pause.promotionFailed();
    }
    if (sizing != null && sizing.time(pause.soFar()) && outcome.succeeded()) {
      sizing.afterYoung(pause.promotedBytes(), outcome.overflowed());
    }
    if (outcome.succeeded()) {
      pause.timer().setTenuringThreshold(tenuringThreshold());
    }
    pause.end();
    return outcome.succeeded();
  }

  private int tenuringThreshold() {
    return sizing == null ? settings.survivors().initialThreshold() : sizing.tenuringThreshold();
  }

  /** A small heap under few mutators does without some of its threads. Each needs a mailbox. */
  private int workers() {
    long wanted =
        settings.workers().isDynamic()
            ? Math.max(2L * crew().mutators().size(), parts.committed().bytes() / BYTES_PER_WORKER)
            : Long.MAX_VALUE;
    return (int) Math.min(wanted, Math.min(settings.workers().threads(), MAX_THREADS_OF_A_KIND));
  }

  /** Up to JDK 21, a young collection comes before one that was asked for. */
  @Override
  protected void collectFull(Cause cause) {
    boolean youngFirst = settings.jdk() <= 21 && cause != Cause.LAST_RESORT && isPromotionSafe();
    compactAndResize(youngFirst && !scavenge(cause) ? Cause.PROMOTION_FAILURE : cause);
  }

  private void compactAndResize(Cause cause) {
    boolean maximal = cause == Cause.REQUESTED || cause == Cause.LAST_RESORT;
    GenerationalPause pause = compact(cause, densePrefix.rules(maximal));
    AdaptiveSizing adapting = sizing != null && sizing.time(pause.soFar()) ? sizing : null;
    if (adapting != null) {
      adapting.afterFull();
    }
    pause.end();
    if (adapting != null && overhead != null) {
      overhead.check(adapting);
    }
  }
}
