package dev.heaplab.plan.g1;

import static dev.heaplab.plan.HotSpotSettings.MAX_TENURING_THRESHOLD;
import static dev.heaplab.plan.HotSpotSettings.SURVIVOR_RATIO;
import static dev.heaplab.plan.HotSpotSettings.TARGET_SURVIVOR_RATIO;

import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.g1.marking.MarkingCycle;
import dev.heaplab.plan.g1.policy.PauseCosts;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's flags for G1.
 *
 * @param permanentBytes the baseline
 * @param markingDelayBytes null if it follows from the marking work
 */
public record G1Settings(
    long heapBytes,
    long regionBytes,
    Young young,
    Tenuring tenuring,
    Mixed mixed,
    int reservePercent,
    int initiatingPercent,
    boolean adaptiveThreshold,
    int deadRatio,
    long permanentBytes,
    @Nullable Long markingDelayBytes) {

  /** The bounds on eden and survivor regions together, between which the pause goal decides. */
  public record Young(int minRegions, int maxRegions, long pauseGoalMillis) {
    public boolean isFixed() {
      return minRegions == maxRegions;
    }
  }

  public record Tenuring(int survivorRatio, int maxThreshold, int targetSurvivorRatio) {}

  public record Mixed(
      int countTarget, int wastePercent, int liveThresholdPercent, int maxRegionsPercent) {}

  private static final long MIB = 1 << 20;
  private static final int TARGET_REGIONS = 2048;
  private static final long MAX_DEFAULT_REGION_BYTES = 32 * MIB;

  private static final Setting<Long> REGION_SIZE =
      Setting.derived(
              "regionSize", ValueType.SIZE, "size / 2048", "Rounded up to a power of two, from 1m")
          .flag("G1HeapRegionSize")
          .range(0, 512 * MIB);
  private static final Setting<Long> YOUNG_SIZE =
      Setting.derived(
          "youngSize",
          ValueType.SIZE,
          "by the pause goal",
          "Eden and survivor regions together, as -Xmn");
  private static final Setting<Long> MIN_YOUNG_SIZE =
      Setting.derived(
              "minYoungSize",
              ValueType.SIZE,
              "by percent",
              "The least that the pause goal may choose")
          .flag("NewSize")
          .range(0, Long.MAX_VALUE);
  private static final Setting<Long> MAX_YOUNG_SIZE =
      Setting.derived("maxYoungSize", ValueType.SIZE, "by percent", "The most that it may choose")
          .flag("MaxNewSize")
          .range(0, Long.MAX_VALUE);
  private static final Setting<Long> NEW_SIZE_PERCENT =
      percent("newSizePercent", "G1NewSizePercent", 5, "The least young size, of the heap")
          .asExperimental();
  private static final Setting<Long> MAX_NEW_SIZE_PERCENT =
      percent("maxNewSizePercent", "G1MaxNewSizePercent", 60, "The largest young size, of the heap")
          .asExperimental();
  private static final Setting<Long> PAUSE_GOAL =
      Setting.of("maxGCPauseMillis", ValueType.WHOLE, 200L, "The pause goal")
          .flag("MaxGCPauseMillis")
          .range(1, Long.MAX_VALUE);
  private static final Setting<Long> RESERVE_PERCENT =
      percent("reservePercent", "G1ReservePercent", 10, "Regions that eden leaves free for copying")
          .range(0, 50);
  private static final Setting<Long> INITIATING_PERCENT =
      percent(
          "initiatingHeapOccupancyPercent",
          "InitiatingHeapOccupancyPercent",
          45,
          "Old regions at which marking begins");
  private static final Setting<Boolean> ADAPTIVE_THRESHOLD =
      Setting.of(
              "useAdaptiveIHOP", ValueType.SWITCH, true, "Learn that threshold from earlier cycles")
          .flag("G1UseAdaptiveIHOP");
  private static final Setting<Long> COUNT_TARGET =
      Setting.of("mixedGCCountTarget", ValueType.WHOLE, 8L, "The most mixed pauses after a cycle")
          .flag("G1MixedGCCountTarget")
          .range(0, Integer.MAX_VALUE);
  private static final Setting<Long> WASTE_PERCENT =
      percent(
          "heapWastePercent",
          "G1HeapWastePercent",
          5,
          "Garbage that is not worth collecting, of the heap");
  private static final Setting<Long> LIVE_THRESHOLD_PERCENT =
      percent(
              "mixedGCLiveThresholdPercent",
              "G1MixedGCLiveThresholdPercent",
              85,
              "A fuller region is no candidate")
          .asExperimental();
  private static final Setting<Long> MAX_OLD_PERCENT =
      percent(
              "oldCSetRegionThresholdPercent",
              "G1OldCSetRegionThresholdPercent",
              10,
              "The most old regions that the pause goal adds to a pause")
          .asExperimental();
  private static final Setting<Long> DEAD_RATIO =
      percent(
          "regionDeadRatio",
          "MarkSweepDeadRatio",
          5,
          "Percent of a region that a full collection may leave dead");
  private static final Setting<Long> MARKING_DELAY =
      Setting.derived(
              "markingDelay",
              ValueType.SIZE,
              "by the marking work",
              "Bytes allocated between a concurrent start and its remark")
          .range(0, Long.MAX_VALUE);

  static final List<Setting<?>> DECLARED =
      List.of(
          REGION_SIZE,
          YOUNG_SIZE,
          MIN_YOUNG_SIZE,
          MAX_YOUNG_SIZE,
          NEW_SIZE_PERCENT,
          MAX_NEW_SIZE_PERCENT,
          PAUSE_GOAL,
          SURVIVOR_RATIO,
          MAX_TENURING_THRESHOLD,
          TARGET_SURVIVOR_RATIO,
          COUNT_TARGET,
          WASTE_PERCENT,
          LIVE_THRESHOLD_PERCENT,
          MAX_OLD_PERCENT,
          RESERVE_PERCENT,
          INITIATING_PERCENT,
          ADAPTIVE_THRESHOLD,
          DEAD_RATIO,
          MARKING_DELAY,
          HotSpotSettings.BASELINE_OLD_BYTES,
          HotSpotSettings.BASELINE_PROMOTED_BYTES);

  private static Setting<Long> percent(String name, String flag, long absent, String help) {
    return Setting.of(name, ValueType.WHOLE, absent, help).flag(flag).range(0, 100);
  }

  static G1Settings resolve(Resolver settings, long size, int cardSize) {
    long regionBytes = regionBytes(settings, size);
    long heapBytes = Refs.alignUp(HotSpotSettings.heapBytes(size, cardSize), regionBytes);
    return resolve(settings, heapBytes, regionBytes);
  }

  /** All but the geometry. */
  static G1Settings resolve(Resolver settings, long heapBytes, long regionBytes) {
    Young young = young(settings, heapBytes, regionBytes);
    Tenuring tenuring =
        new Tenuring(
            settings.get(SURVIVOR_RATIO).intValue(),
            settings.get(MAX_TENURING_THRESHOLD).intValue(),
            settings.get(TARGET_SURVIVOR_RATIO).intValue());
    Mixed mixed =
        new Mixed(
            Math.max(1, settings.get(COUNT_TARGET).intValue()),
            settings.get(WASTE_PERCENT).intValue(),
            settings.get(LIVE_THRESHOLD_PERCENT).intValue(),
            settings.get(MAX_OLD_PERCENT).intValue());
    int reservePercent = settings.get(RESERVE_PERCENT).intValue();
    int initiatingPercent = settings.get(INITIATING_PERCENT).intValue();
    boolean adaptive = settings.get(ADAPTIVE_THRESHOLD);
    int deadRatio = settings.get(DEAD_RATIO).intValue();
    Long markingDelay = settings.find(MARKING_DELAY).orElse(null);
    warnOfAssumptions(settings, young, markingDelay);
    Baseline baseline = HotSpotSettings.baseline(settings, 0, heapBytes - regionBytes);
    long permanentBytes = baseline == null ? 0 : Refs.alignUp(baseline.oldBytes(), Refs.WORD_BYTES);
    return new G1Settings(
        heapBytes,
        regionBytes,
        young,
        tenuring,
        mixed,
        reservePercent,
        initiatingPercent,
        adaptive,
        deadRatio,
        permanentBytes,
        markingDelay);
  }

  private static void warnOfAssumptions(
      Resolver settings, Young young, @Nullable Long markingDelay) {
    if (!young.isFixed()) {
      settings.warn(
          "without youngSize or -Xmn, G1 sizes its young generation by how long its pauses take;"
              + " unless a run has a calibration, assumed "
              + PauseCosts.ASSUMED.describe());
    }
    if (markingDelay == null) {
      settings.warn(
          "without markingDelay, deterministic runs assume that mutators allocate "
              + MarkingCycle.ALLOCATION_PER_WORK
              + " bytes for each byte of headers and slots that marking visits");
    }
  }

  private static long regionBytes(Resolver settings, long size) {
    long wanted =
        settings
            .find(REGION_SIZE)
            .filter(given -> given > 0)
            .orElse(Math.min(size / TARGET_REGIONS, MAX_DEFAULT_REGION_BYTES));
    long regionBytes = Long.highestOneBit(2 * Math.max(MIB, wanted) - 1);
    if (regionBytes > Math.max(MIB, size)) {
      throw InvalidSettingException.mustBe(
          REGION_SIZE.name(), regionBytes, "at most size, " + size);
    }
    settings.echo(REGION_SIZE.name(), regionBytes);
    return regionBytes;
  }

  private static Young young(Resolver settings, long heapBytes, long regionBytes) {
    Optional<Long> fixed = settings.find(YOUNG_SIZE.range(1, heapBytes));
    Optional<Long> least = settings.find(MIN_YOUNG_SIZE);
    Optional<Long> most = settings.find(MAX_YOUNG_SIZE);
    if (fixed.isEmpty() && least.equals(most)) {
      // -Xmn gives both bounds. NewRatio counts only where neither is given.
      fixed =
          least.or(
              () ->
                  settings
                      .flags()
                      .number("NewRatio")
                      .map(ratio -> heapBytes / (Math.min(ratio, heapBytes) + 1)));
    }
    long leastBytes = heapBytes * settings.get(NEW_SIZE_PERCENT) / 100;
    long mostBytes = heapBytes * settings.get(MAX_NEW_SIZE_PERCENT) / 100;
    if (fixed.isPresent()) {
      leastBytes = Math.min(fixed.get(), heapBytes);
      mostBytes = leastBytes;
      settings.echo(YOUNG_SIZE.name(), leastBytes);
      settings.echo(MIN_YOUNG_SIZE.name(), null);
      settings.echo(MAX_YOUNG_SIZE.name(), null);
    } else {
      mostBytes = Math.max(most.orElse(mostBytes), least.orElse(0L));
      leastBytes = least.orElse(Math.min(leastBytes, mostBytes));
    }
    long regions = heapBytes / regionBytes;
    return new Young(
        (int) Math.clamp(leastBytes / regionBytes, 1, regions),
        (int) Math.clamp(mostBytes / regionBytes, 1, regions),
        settings.get(PAUSE_GOAL));
  }

  Plan.Blueprint blueprint() {
    return new Plan.Blueprint(
        heapBytes, RegionGrid.of(regionBytes), parts -> new G1Collector(parts, this));
  }

  int regionCount() {
    return (int) (heapBytes / regionBytes);
  }

  public boolean isHumongous(long sizeBytes) {
    return sizeBytes > regionBytes / 2;
  }
}
