package dev.heaplab.plan.g1.policy;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.shared.ModelledClock;
import java.util.List;

/**
 * How many regions are committed. The heap grows when pauses take too much of the time, and is
 * fitted to its contents after each remark and full collection, which alone can shrink it.
 */
public final class HeapSizer {
  /** The heap grows after so many dear pauses within {@link #WINDOW_PAUSES}. */
  private static final int DEAR_PAUSES = 4;

  private static final int WINDOW_PAUSES = 10;
  private static final double LEAST_THRESHOLD = 0.01;

  /** The most that one step of scale 1 takes of what is uncommitted. */
  private static final double UNCOMMITTED_SHARE = 0.2;

  private static final double LEAST_SCALE = 0.2;
  private static final double MOST_SCALE = 2;

  /** An excess of up to this many times the goal takes a step of scale 1. */
  private static final double PLAIN_EXCESS = 1.5;

  private final G1Heap heap;
  private final Regions regions;
  private final G1Settings settings;
  private final ModelledClock clock;
  private final PauseShares shares = new PauseShares();

  /** {@code 1 / (1 + GCTimeRatio)}. */
  private final double goal;

  private int dearPauses;
  private double dearShares;
  private int pausesSinceFirstDear;

  public HeapSizer(G1Heap heap, ModelledClock clock) {
    this.heap = heap;
    this.clock = clock;
    regions = heap.regions;
    settings = heap.settings;
    goal = 1 / (1.0 + settings.gcTimeRatio());
  }

  /**
   * Lets a collection's pauses pass. One whose evacuation failed says nothing of the usual cost.
   */
  public void paused(CollectionRecord record) {
    List<Double> pauses = clock.pass(record);
    if (record.work().getOrDefault(G1Log.FAILED_REGIONS, 0L) == 0) {
      shares.record(clock.nowMillis(), pauses.getFirst());
    }
    // Here cleanup follows remark at once. A JVM first rebuilds, for about as long as it marked.
    double rebuildMillis = clock.pricing().markingMillisPerByte() * (double) regions.oldBytes();
    pauses.stream()
        .skip(1)
        .forEach(cleanup -> shares.record(clock.nowMillis() + rebuildMillis, cleanup));
  }

  /** In an evacuating pause, which goes by the pauses before it. */
  public void growByTime() {
    if (regions.committed() == regions.size()) {
      forgetDearPauses();
      return;
    }
    // A heap below half its maximum grows sooner.
    double threshold =
        Math.max(LEAST_THRESHOLD, goal * Math.min(1, 2.0 * regions.committed() / regions.size()));
    if (shares.latest() > threshold) {
      dearPauses++;
      dearShares += shares.latest();
    }
    boolean windowIsFull = pausesSinceFirstDear == WINDOW_PAUSES;
    if (dearPauses == DEAR_PAUSES || (windowIsFull && shares.recent() > threshold)) {
      double share = windowIsFull ? shares.recent() : dearShares / dearPauses;
      heap.expand(Math.max(1, (int) Math.ceil(stepRegions((share - threshold) / goal))));
      forgetDearPauses();
    } else if (dearPauses > 0 && ++pausesSinceFirstDear > WINDOW_PAUSES) {
      forgetDearPauses();
    }
  }

  private double stepRegions(double excess) {
    int committed = regions.committed();
    int initial = regions.span(settings.heap().initialBytes());
    if (committed < initial / 4.0) {
      return (initial - committed) / 2.0;
    }
    double scale = excess < 1 ? excess : 1 + Math.max(0, excess - PLAIN_EXCESS) / 2;
    return Math.clamp(scale, LEAST_SCALE, MOST_SCALE)
        * Math.min(committed, UNCOMMITTED_SHARE * (regions.size() - committed));
  }

  private void forgetDearPauses() {
    dearPauses = 0;
    dearShares = 0;
    pausesSinceFirstDear = 0;
  }

  /** Keeps the free share within its bounds. {@code requestBytes} is an object that is waiting. */
  public void fitToContents(long requestBytes) {
    // Up to JDK 21, eden counts as used.
    int unused =
        regions.count(RegionKind.FREE) + (settings.jdk() > 21 ? regions.count(RegionKind.EDEN) : 0);
    long committed = regions.committedBytes();
    long used = committed - unused * settings.regionBytes() + requestBytes;
    long least = Math.min(settings.resizing().leastCapacity(used), settings.heapBytes());
    long most = Math.max(settings.resizing().mostCapacity(used), settings.heap().minBytes());
    if (committed < least) {
      heap.expand(regions.span(least - committed));
    } else if (committed > most) {
      heap.shrink((int) ((committed - most) / settings.regionBytes()));
    }
  }
}
