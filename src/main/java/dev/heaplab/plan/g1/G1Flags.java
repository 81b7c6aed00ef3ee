package dev.heaplab.plan.g1;

import static dev.heaplab.plan.HotSpotSettings.MAX_TENURING_THRESHOLD;
import static dev.heaplab.plan.HotSpotSettings.SURVIVOR_RATIO;
import static dev.heaplab.plan.HotSpotSettings.TARGET_SURVIVOR_RATIO;
import static dev.heaplab.settings.Setting.percent;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.hotspot.ergonomics.Ergonomics;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.CommonSettings;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.g1.G1Settings.Mixed;
import dev.heaplab.plan.g1.G1Settings.Tenuring;
import dev.heaplab.plan.g1.G1Settings.Young;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Sizes;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** G1's fields and flags, and how they become its {@link G1Settings}. */
final class G1Flags {
  private static final long MIB = 1 << 20;
  private static final int TARGET_REGIONS = 2048;
  static final long MAX_DEFAULT_REGION_BYTES = 32 * MIB;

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
      percent("newSizePercent", "G1NewSizePercent", 5, "The least young size, of the heap");
  private static final Setting<Long> MAX_NEW_SIZE_PERCENT =
      percent(
          "maxNewSizePercent", "G1MaxNewSizePercent", 60, "The largest young size, of the heap");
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
          "A fuller region is no candidate");
  private static final Setting<Long> MAX_OLD_PERCENT =
      percent(
          "oldCSetRegionThresholdPercent",
          "G1OldCSetRegionThresholdPercent",
          10,
          "The most old regions that the pause goal adds to a pause");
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
          .range(0, Long.MAX_VALUE)
          .asAssumption();

  private static final Setting<Long> NEW_RATIO =
      Setting.derived(
              "newRatio", ValueType.WHOLE, "none", "Holds young at one part in this many and one")
          .flag("NewRatio")
          .range(0, Integer.MAX_VALUE);
  private static final Setting<Long> CARD_TIME_PERCENT =
      percent(
          "rSetUpdatingPauseTimePercent",
          "G1RSetUpdatingPauseTimePercent",
          10,
          "The pause goal's share for cards that refinement has left");
  private static final Setting<Boolean> REFINES =
      Setting.of("useConcRefinement", ValueType.SWITCH, true, "Refine cards between pauses")
          .flag("G1UseConcRefinement");
  private static final Setting<Long> TIME_RATIO =
      Setting.of("gcTimeRatio", ValueType.WHOLE, 12L, "It grows to pause one part in this and one")
          .flag("GCTimeRatio")
          .range(0, Integer.MAX_VALUE);
  private static final Setting<Long> CONCURRENT_THREADS =
      Setting.derived("concGCThreads", ValueType.WHOLE, "a quarter of those", "Marking's workers")
          .flag("ConcGCThreads")
          .range(0, Integer.MAX_VALUE);
  private static final Setting<Boolean> CONCURRENT_EXPLICIT_GC =
      Setting.of(
              "explicitGCInvokesConcurrent", ValueType.SWITCH, false, "System.gc() starts a cycle")
          .flag("ExplicitGCInvokesConcurrent");
  private static final Setting<Boolean> CLASS_SHARING =
      Setting.derived(
              "classSharing",
              ValueType.SWITCH,
              "as the flags have it",
              "The JVM's archived objects are in old regions")
          .asAssumption();

  static final List<Setting<?>> DECLARED =
      List.of(
          HotSpotSettings.MIN_SIZE,
          REGION_SIZE,
          YOUNG_SIZE,
          NEW_RATIO,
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
          CARD_TIME_PERCENT,
          REFINES,
          HotSpotSettings.MIN_FREE_RATIO,
          HotSpotSettings.MAX_FREE_RATIO,
          TIME_RATIO,
          HotSpotSettings.ACTIVE_PROCESSORS,
          HotSpotSettings.PARALLEL_THREADS,
          CONCURRENT_THREADS,
          HotSpotSettings.DISABLE_EXPLICIT_GC,
          CONCURRENT_EXPLICIT_GC,
          MARKING_DELAY,
          CLASS_SHARING,
          HotSpotSettings.BASELINE_OLD_BYTES,
          HotSpotSettings.BASELINE_PROMOTED_BYTES);

  private static final List<String> UNMODELLED =
      List.of(
          "G1AdaptiveIHOPNumInitialSamples",
          "G1ConfidencePercent",
          "G1EagerReclaimHumongousObjects",
          "G1EagerReclaimRemSetThreshold",
          "G1ExpandByPercentOfAvailable",
          "G1LastPLABAverageOccupancy",
          "G1OldCSetGroupSize",
          "G1PeriodicGCInterval",
          "G1RetainRegionLiveThresholdPercent",
          "GCDrainStackTargetSize",
          "GCPauseIntervalMillis",
          "OldPLABSize",
          "ParGCArrayScanChunk",
          "ParallelGCBufferWastePct",
          "PLABWeight",
          "ResizePLAB",
          "TargetPLABWastePct",
          "YoungPLABSize");

  private G1Flags() {}

  static G1Settings resolve(Resolver settings, HeapSizes sizes, int cardSize) {
    JvmFlags flags = settings.flags();
    flags.refuseUnmodelled(UNMODELLED);
    long regionBytes = regionBytes(settings, sizes.maxBytes());
    HeapSizes heap = sizes.rounded(cardSize, regionBytes);
    if (flags.number("MinHeapDeltaBytes").orElse(0L) > regionBytes) {
      throw flags.notModelled("MinHeapDeltaBytes");
    }
    if (flags.werePasted()
        && !settings.isField(CommonSettings.SIZE)
        && heap.maxBytes() <= Math.max(regionBytes, 2 * MIB)) {
      throw JvmFlags.refusal(
          "gives G1 a heap of %s in regions of %s, which is too little for a JVM to start in"
              .formatted(Sizes.spell(heap.maxBytes()), Sizes.spell(regionBytes)));
    }
    HotSpotSettings.checkSurvivorRatio(settings, heap.maxBytes(), regionBytes);
    return resolve(settings, Extent.of(heap), regionBytes);
  }

  /** All but the geometry. */
  static G1Settings resolve(Resolver settings, Extent heap, long regionBytes) {
    HotSpotSettings.echoMinimum(settings, heap);
    Young young = young(settings, heap, regionBytes);
    Tenuring tenuring =
        new Tenuring(
            settings.getInt(SURVIVOR_RATIO),
            settings.getInt(MAX_TENURING_THRESHOLD),
            settings.getInt(TARGET_SURVIVOR_RATIO));
    Mixed mixed =
        new Mixed(
            Math.max(1, settings.getInt(COUNT_TARGET)),
            settings.getInt(WASTE_PERCENT),
            settings.getInt(LIVE_THRESHOLD_PERCENT),
            settings.getInt(MAX_OLD_PERCENT));
    int workers = HotSpotSettings.parallelThreads(settings);
    long markers =
        settings
            .find(CONCURRENT_THREADS)
            .filter(count -> count > 0)
            .orElse(Ergonomics.concurrentThreads(workers));
    settings.echo(CONCURRENT_THREADS, markers);
    if (settings.jdk() == 17) {
      settings.requireAtMost(CONCURRENT_THREADS, HotSpotSettings.PARALLEL_THREADS);
    }
    Long markingDelay = settings.find(MARKING_DELAY).orElse(null);

    Baseline baseline = HotSpotSettings.baseline(settings, heap.initialBytes() - regionBytes);
    return new G1Settings(
        heap,
        regionBytes,
        young,
        tenuring,
        mixed,
        settings.getInt(RESERVE_PERCENT),
        settings.getInt(INITIATING_PERCENT),
        settings.get(ADAPTIVE_THRESHOLD),
        settings.getInt(DEAD_RATIO),
        settings.getInt(CARD_TIME_PERCENT),
        settings.get(REFINES),
        HotSpotSettings.resizing(settings),
        settings.getInt(TIME_RATIO),
        workers,
        (int) markers,
        settings.jdk(),
        explicitGc(settings),
        // A baseline is all of the JVM's own data.
        settings.get(CLASS_SHARING, () -> baseline == null && sharesClasses(settings.flags())),
        baseline == null ? 0 : Refs.alignUp(baseline.oldBytes(), Refs.WORD_BYTES),
        markingDelay);
  }

  private static boolean sharesClasses(JvmFlags flags) {
    return flags.werePasted() && !flags.value(JvmFlags.CLASS_SHARING).equals(Optional.of(false));
  }

  private static ExplicitGc explicitGc(Resolver settings) {
    ExplicitGc usual = HotSpotSettings.explicitGc(settings);
    return settings.get(CONCURRENT_EXPLICIT_GC) && usual == ExplicitGc.FULL
        ? ExplicitGc.CONCURRENT
        : usual;
  }

  private static long regionBytes(Resolver settings, long size) {
    long wanted =
        settings
            .find(REGION_SIZE)
            .filter(given -> given > 0)
            .orElse(Math.min(size / TARGET_REGIONS, MAX_DEFAULT_REGION_BYTES));
    long regionBytes = Long.highestOneBit(2 * Math.max(MIB, wanted) - 1);
    if (regionBytes > Math.max(MIB, size)) {
      throw settings.refusal(REGION_SIZE, "at most the heap's size, " + size);
    }
    settings.echo(REGION_SIZE, regionBytes);
    return regionBytes;
  }

  private static Young young(Resolver settings, Extent heap, long regionBytes) {
    JvmFlags flags = settings.flags();
    // G1 heeds these only on the command line.
    Stream.of("NewSize", "MaxNewSize", "NewRatio")
        .filter(flag -> !flags.isOnCommandLine(flag))
        .forEach(flags::drop);
    if (flags.isListing() && flags.isPasted("MaxNewSize")) {
      // A listing has it even if nobody gave it, as the most that the other flags allow.
      long listed = flags.number("MaxNewSize").orElseThrow();
      flags.drop("MaxNewSize");
      Young derived = bounds(settings, heap, regionBytes);
      if (derived.maxRegions((int) (heap.maxBytes() / regionBytes)) == listed / regionBytes
          && flags.number("NewSize").orElse(0L) / regionBytes != listed / regionBytes) {
        return derived;
      }
      flags.override(listed, "MaxNewSize");
    }
    return bounds(settings, heap, regionBytes);
  }

  private static Young bounds(Resolver settings, Extent heap, long regionBytes) {
    long heapBytes = heap.maxBytes();
    Optional<Long> fixed = settings.find(YOUNG_SIZE.range(1, heapBytes));
    Optional<Long> least = fixed.or(() -> settings.find(MIN_YOUNG_SIZE));
    Optional<Long> most = fixed.or(() -> settings.find(MAX_YOUNG_SIZE));
    Optional<Long> ratio =
        least.isEmpty() && most.isEmpty() ? settings.find(NEW_RATIO) : Optional.empty();
    if (heap.isFixed() && ratio.isPresent()) {
      least = Optional.of(Math.max(1, heapBytes / (ratio.get() + 1)));
      most = least;
      ratio = Optional.empty();
    }
    settings.echo(NEW_RATIO, ratio.orElse(null));
    if (least.isPresent() && least.equals(most)) {
      settings.echo(YOUNG_SIZE, Math.clamp(least.get(), 1, heapBytes));
      settings.echo(MIN_YOUNG_SIZE, null);
      settings.echo(MAX_YOUNG_SIZE, null);
    }
    int leastPercent = settings.getInt(NEW_SIZE_PERCENT);
    int mostPercent = settings.getInt(MAX_NEW_SIZE_PERCENT);
    if (!settings.isField(NEW_SIZE_PERCENT) && !settings.isField(MAX_NEW_SIZE_PERCENT)) {
      settings.requireAtMost(NEW_SIZE_PERCENT, MAX_NEW_SIZE_PERCENT);
    }
    long regions = heapBytes / regionBytes;
    return new Young(
        least.map(bytes -> (int) Math.clamp(bytes / regionBytes, 1, regions)).orElse(0),
        most.map(bytes -> (int) Math.clamp(bytes / regionBytes, 1, regions)).orElse(0),
        leastPercent,
        mostPercent,
        ratio.map(Long::intValue).orElse(null),
        (int) regions,
        settings.get(PAUSE_GOAL));
  }
}
