package dev.heaplab.plan.serial;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.shared.generations.GenerationalCollector;
import dev.heaplab.plan.shared.generations.GenerationalPause;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;
import dev.heaplab.plan.shared.generations.YoungGeneration;

/**
 * The Serial collector's policy: which collection runs when. Up to JDK 21, old never grows without
 * a full collection that tries to take the growth back, and what young collections promote is
 * learnt from every one of them, even if it is skipped, but from no full one.
 */
final class SerialCollector extends GenerationalCollector {
  /** Every so many full collections leave no dead space. */
  private static final int ALWAYS_COMPACT_COUNT = 4;

  private static final int PROMOTION_WEIGHT_PERCENT = 10;

  /** Up to JDK 21, a full collection follows a young one that leaves old less than this. */
  private static final long LEAST_FREE_BYTES = 10_000;

  private final SerialSettings settings;
  private final OldGeneration old;
  private final YoungGeneration young;
  private final SerialSizing sizing;
  private final boolean upToJdk21;

  private int tenuringThreshold;
  private long fullCollections;

  /** Whether a full collection has had to leave objects in eden, and they are still there. */
  private boolean almostFull;

  SerialCollector(HeapParts parts, SerialSettings settings) {
    super(parts, generations(parts, settings), settings.explicitGc());
    this.settings = settings;
    old = generations.old;
    young = generations.young;
    sizing = new SerialSizing(settings, generations);
    upToJdk21 = settings.jdk() <= 21;
    tenuringThreshold = settings.maxTenuringThreshold();
    Baseline baseline = settings.baseline();
    if (baseline != null) {
      afterFull(old.space.capacityBytes(), baseline.promotedBytes());
    }
  }

  private static Generations generations(HeapParts parts, SerialSettings settings) {
    OldGeneration old =
        new OldGeneration(
            parts,
            settings.old(),
            SerialSizing.expansion(settings),
            PROMOTION_WEIGHT_PERCENT,
            settings.baseline());
    return new Generations(parts, old, settings.young());
  }

  /** That attempt never makes old grow. */
  @Override
  protected boolean triesOldFirst(long sizeBytes) {
    return (almostFull || sizeBytes > young.eden.capacityBytes())
        && sizeBytes <= old.space.freeBytes();
  }

  @Override
  protected void oldOverflowed() {
    almostFull = !young.eden.isEmpty();
  }

  @Override
  protected void collectYoung(Cause cause, long requestBytes) {
    long formerBytes = old.space.capacityBytes();
    if (!isPromotionSafe() || !canScavenge()) {
      if (upToJdk21) {
        old.samplePromotion(0);
      }
      collectFull(cause, formerBytes);
      return;
    }
    GenerationalPause pause = beginYoung(cause);
    boolean succeeded = scavenge(pause);
    if (succeeded || upToJdk21) {
      old.samplePromotion(pause.promotedBytes());
    }
    boolean fullFollows = !succeeded || (upToJdk21 && wantsFull(formerBytes, requestBytes));
    if (!upToJdk21 || !fullFollows) {
      sizing.resizeYoung();
    }
    pause.end();
    if (fullFollows) {
      collectFull(succeeded ? cause : Cause.PROMOTION_FAILURE, formerBytes);
    }
  }

  private boolean isPromotionSafe() {
    return generations.expectedPromotionBytes() <= old.availableBytes();
  }

  private boolean scavenge(GenerationalPause pause) {
    Scavenger scavenger = new Scavenger(parts, generations, remembered, tenuringThreshold);
    if (!scavenger.scavenge(pause.timer())) {
      pause.promotionFailed();
      return false;
    }
    tenuringThreshold = scavenger.nextTenuringThreshold(settings);
    pause.timer().setTenuringThreshold(tenuringThreshold);
    pause.scavenged(scavenger.survivors(), 0);
    almostFull = false;
    return true;
  }

  private boolean wantsFull(long formerBytes, long requestBytes) {
    return old.space.capacityBytes() > formerBytes
        || old.space.freeBytes() < LEAST_FREE_BYTES
        || requestBytes > young.eden.capacityBytes();
  }

  @Override
  protected void collectFull(Cause cause) {
    collectFull(cause, old.space.capacityBytes());
  }

  /** {@code formerBytes} is old's size before the young collection that this one follows. */
  private void collectFull(Cause cause, long formerBytes) {
    boolean compactFully =
        cause == Cause.LAST_RESORT || (fullCollections + 1) % ALWAYS_COMPACT_COUNT == 0;
    long deadBytes = compactFully ? 0 : old.space.capacityBytes() * settings.deadRatio() / 100;
    GenerationalPause pause = compact(cause, new SerialCompaction(generations, deadBytes));
    afterFull(formerBytes, pause.promotedBytes());
    pause.end();
  }

  private void afterFull(long formerBytes, long promotedBytes) {
    fullCollections++;
    sizing.resizeOld(upToJdk21 ? formerBytes : old.space.capacityBytes());
    sizing.resizeYoung();
    if (!upToJdk21) {
      old.samplePromotion(promotedBytes);
    }
    almostFull = !young.eden.isEmpty() && !(upToJdk21 && isPromotionSafe());
  }
}
