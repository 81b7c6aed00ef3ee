package dev.heaplab.plan.g1;

import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.Resizing;
import org.jspecify.annotations.Nullable;

/**
 * What G1 is told, by its flags or by HotSpot's ergonomics.
 *
 * @param cardTimePercent the share of the pause goal that scanning logged cards may take
 * @param classSharing whether the JVM starts with its archived objects in old regions
 * @param permanentBytes the baseline
 * @param markingDelayBytes null if it follows from the marking work
 */
public record G1Settings(
    Extent heap,
    long regionBytes,
    Young young,
    Tenuring tenuring,
    Mixed mixed,
    int reservePercent,
    int initiatingPercent,
    boolean adaptiveThreshold,
    int deadRatio,
    int cardTimePercent,
    boolean refinesConcurrently,
    Resizing resizing,
    int gcTimeRatio,
    int parallelGcThreads,
    int concGcThreads,
    int jdk,
    ExplicitGc explicitGc,
    boolean classSharing,
    long permanentBytes,
    @Nullable Long markingDelayBytes) {

  /**
   * The bounds on eden and survivor regions together, between which the pause goal decides. Those
   * that are not given in regions follow the committed heap.
   *
   * @param leastRegions {@code NewSize}, or 0
   * @param mostRegions {@code MaxNewSize}, or 0
   * @param newRatio null unless it holds young at a share of the heap
   * @param heapRegions the most regions that the heap may have
   */
  public record Young(
      int leastRegions,
      int mostRegions,
      int leastPercent,
      int mostPercent,
      @Nullable Integer newRatio,
      int heapRegions,
      long pauseGoalMillis) {

    public int minRegions(int committedRegions) {
      if (newRatio != null) {
        return maxRegions(committedRegions);
      }
      return leastRegions > 0
          ? leastRegions
          : Math.clamp(committedRegions * leastPercent / 100, 1, maxRegions(committedRegions));
    }

    public int maxRegions(int committedRegions) {
      if (newRatio != null) {
        return (int) Math.max(1, committedRegions / (newRatio + 1L));
      }
      int most = mostRegions > 0 ? mostRegions : committedRegions * mostPercent / 100;
      return Math.max(most, Math.max(1, leastRegions));
    }

    /** Whether the pause goal has no say. */
    public boolean isFixed() {
      return minRegions(heapRegions) == maxRegions(heapRegions) && minRegions(1) == maxRegions(1);
    }
  }

  public record Tenuring(int survivorRatio, int maxThreshold, int targetSurvivorRatio) {}

  public record Mixed(
      int countTarget, int wastePercent, int liveThresholdPercent, int maxRegionsPercent) {}

  Plan.Blueprint blueprint() {
    return new Plan.Blueprint(
        heap, RegionGrid.of(regionBytes), this, parts -> new G1Collector(parts, this));
  }

  /** The maximum. */
  public long heapBytes() {
    return heap.maxBytes();
  }

  int regionCount() {
    return young.heapRegions();
  }

  public boolean isHumongous(long sizeBytes) {
    return sizeBytes > regionBytes / 2;
  }
}
