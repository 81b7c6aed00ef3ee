package dev.heaplab.plan.parallel;

import static dev.heaplab.plan.HotSpotSettings.MAX_TENURING_THRESHOLD;
import static dev.heaplab.plan.HotSpotSettings.PARALLEL_THREADS;
import static dev.heaplab.settings.Setting.percent;
import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.object.Header;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.Division;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.Resizing;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the Parallel collector is told, by its flags or by HotSpot's ergonomics.
 *
 * @param maxCompactionInterval the most full collections between two that leave no dead space
 * @param adaptive null without {@code UseAdaptiveSizePolicy}
 * @param sizeWeight the least weight of a sample in the averages of sizes, in percent
 * @param overheadLimit null without {@code UseGCOverheadLimit}
 */
record ParallelSettings(
    Extent heap,
    Extent young,
    Extent old,
    int newRatio,
    Survivors survivors,
    int deadRatio,
    long maxCompactionInterval,
    Workers workers,
    @Nullable Adaptive adaptive,
    int sizeWeight,
    @Nullable OverheadLimit overheadLimit,
    Resizing resizing,
    int jdk,
    ExplicitGc explicitGc,
    @Nullable Baseline baseline) {

  /**
   * @param initialRatio young's size in survivors, at the start
   * @param minRatio the least that adaptive sizing may make that
   * @param initialThreshold the tenuring threshold at the start: the maximum, unless it adapts
   */
  record Survivors(int initialRatio, int minRatio, int initialThreshold, int maxThreshold) {}

  /**
   * @param threads {@code ParallelGCThreads}
   * @param isDynamic whether a pause in a small heap may use fewer
   */
  record Workers(int threads, boolean isDynamic, long youngPlabWords, long oldPlabWords) {}

  /**
   * @param pauseGoalMillis null if there is none
   */
  record Adaptive(int gcTimeRatio, @Nullable Long pauseGoalMillis) {}

  /** In percent: of time spent in pauses, and of the heap that is free after them. */
  record OverheadLimit(int timePercent, int freePercent) {}

  /** Generations and their spaces are multiples of this. */
  static final long GRAIN = 512 << 10;

  private static final long LEAST_PLAB_WORDS = 258;
  private static final long USUAL_INITIAL_RATIO = 8;
  private static final long USUAL_MIN_RATIO = 3;
  private static final long USUAL_INITIAL_THRESHOLD = 7;

  private static final Setting<Long> MIN_YOUNG_SIZE =
      Setting.derived(
          "minYoungSize", ValueType.SIZE, "by minSize", "The least that young may shrink to");
  private static final Setting<Long> SURVIVOR_RATIO =
      Setting.derived("survivorRatio", ValueType.WHOLE, "none", "Sets the next two, to two more")
          .flag("SurvivorRatio")
          .range(1, Integer.MAX_VALUE - 2);
  private static final Setting<Long> INITIAL_SURVIVOR_RATIO =
      Setting.derived("initialSurvivorRatio", ValueType.WHOLE, "8", "Young's size in survivors")
          .flag("InitialSurvivorRatio")
          .range(3, Integer.MAX_VALUE);
  private static final Setting<Long> MIN_SURVIVOR_RATIO =
      Setting.derived("minSurvivorRatio", ValueType.WHOLE, "3", "The least that this may become")
          .flag("MinSurvivorRatio")
          .range(3, Integer.MAX_VALUE);
  private static final Setting<Long> INITIAL_THRESHOLD =
      Setting.derived(
              "initialTenuringThreshold",
              ValueType.WHOLE,
              "7, or the maximum",
              "Where an adaptive threshold begins")
          .flag("InitialTenuringThreshold")
          .range(0, Header.MAX_AGE + 1L);
  private static final Setting<Long> COMPACTION_INTERVAL =
      Setting.of(
              "heapMaximumCompactionInterval",
              ValueType.WHOLE,
              20L,
              "Full collections between two that leave no dead space")
          .flag("HeapMaximumCompactionInterval")
          .range(0, Long.MAX_VALUE);
  private static final Setting<Boolean> DYNAMIC_THREADS =
      Setting.derived(
              "useDynamicNumberOfGCThreads",
              ValueType.SWITCH,
              "unless their number is given",
              "A small heap uses fewer workers")
          .flag("UseDynamicNumberOfGCThreads");
  private static final Setting<Long> YOUNG_PLAB = plab("youngPLABSize", "YoungPLABSize", 4096);
  private static final Setting<Long> OLD_PLAB = plab("oldPLABSize", "OldPLABSize", 1024);
  private static final Setting<Boolean> ADAPTIVE =
      Setting.of("useAdaptiveSizePolicy", ValueType.SWITCH, true, "Resize spaces by pause times")
          .flag("UseAdaptiveSizePolicy");
  private static final Setting<Long> TIME_RATIO =
      Setting.of("gcTimeRatio", ValueType.WHOLE, 99L, "It grows to pause one part in this and one")
          .flag("GCTimeRatio")
          .range(0, Integer.MAX_VALUE);
  private static final Setting<Long> PAUSE_GOAL =
      Setting.derived("maxGCPauseMillis", ValueType.WHOLE, "none", "The pause goal")
          .flag("MaxGCPauseMillis")
          .range(1, Long.MAX_VALUE);
  private static final Setting<Long> SIZE_WEIGHT =
      percent(
          "adaptiveSizePolicyWeight",
          "AdaptiveSizePolicyWeight",
          10,
          "The latest pause's weight in the averages of sizes");
  private static final Setting<Boolean> OVERHEAD_LIMIT =
      Setting.of(
              "useGCOverheadLimit", ValueType.SWITCH, true, "Give up when pauses free too little")
          .flag("UseGCOverheadLimit");
  private static final Setting<Long> TIME_LIMIT =
      percent("gcTimeLimit", "GCTimeLimit", 98, "That limit's share of time in pauses");
  private static final Setting<Long> FREE_LIMIT =
      percent("gcHeapFreeLimit", "GCHeapFreeLimit", 2, "Its share of the heap that is free");
  private static final Setting<Long> DEAD_RATIO =
      derived(HotSpotSettings.DEAD_RATIO, "5, or 1 in JDK 17 and 21");
  private static final Setting<Long> MIN_FREE_RATIO =
      derived(HotSpotSettings.MIN_FREE_RATIO, "0 if adaptive");
  private static final Setting<Long> MAX_FREE_RATIO =
      derived(HotSpotSettings.MAX_FREE_RATIO, "100 if adaptive");

  static final List<Setting<?>> DECLARED =
      List.of(
          HotSpotSettings.MIN_SIZE,
          HotSpotSettings.YOUNG_SIZE,
          HotSpotSettings.INITIAL_YOUNG_SIZE,
          MIN_YOUNG_SIZE,
          HotSpotSettings.NEW_RATIO,
          SURVIVOR_RATIO,
          INITIAL_SURVIVOR_RATIO,
          MIN_SURVIVOR_RATIO,
          MAX_TENURING_THRESHOLD,
          INITIAL_THRESHOLD,
          DEAD_RATIO,
          COMPACTION_INTERVAL,
          HotSpotSettings.ACTIVE_PROCESSORS,
          PARALLEL_THREADS,
          DYNAMIC_THREADS,
          YOUNG_PLAB,
          OLD_PLAB,
          ADAPTIVE,
          TIME_RATIO,
          PAUSE_GOAL,
          SIZE_WEIGHT,
          OVERHEAD_LIMIT,
          TIME_LIMIT,
          FREE_LIMIT,
          MAX_FREE_RATIO,
          MIN_FREE_RATIO,
          HotSpotSettings.DISABLE_EXPLICIT_GC,
          HotSpotSettings.BASELINE_OLD_BYTES,
          HotSpotSettings.BASELINE_PROMOTED_BYTES);

  private static final List<String> UNMODELLED =
      List.of(
          "GCDrainStackTargetSize",
          "HeapFirstMaximumCompactionCount",
          "HeapSizePerGCThread",
          "OldSize",
          "ParGCArrayScanChunk",
          "ParallelOldDeadWoodLimiterMean",
          "ParallelOldDeadWoodLimiterStdDev",
          "PromotedPadding",
          "PSChunkLargeArrays",
          "ScavengeBeforeFullGC",
          "UseLargePages",
          "UseMaximumCompactionOnSystemGC",
          "UseNUMA",
          "UseTransparentHugePages");

  private static final List<String> UNMODELLED_IF_ADAPTIVE =
      List.of(
          "AdaptiveSizeDecrementScaleFactor",
          "AdaptiveSizeMajorGCDecayTimeScale",
          "AdaptiveSizePolicyInitializingSteps",
          "AdaptiveSizeThroughPutPolicy",
          "AdaptiveTimeWeight",
          "MaxGCMinorPauseMillis",
          "NeverTenure",
          "PausePadding",
          "SurvivorPadding",
          "TenuredGenerationSizeIncrement",
          "TenuredGenerationSizeSupplement",
          "TenuredGenerationSizeSupplementDecay",
          "ThresholdTolerance",
          "UseAdaptiveGenerationSizePolicyAtMajorCollection",
          "UseAdaptiveGenerationSizePolicyAtMinorCollection",
          "UseAdaptiveSizeDecayMajorGCCost",
          "UseAdaptiveSizePolicyFootprintGoal",
          "UseAdaptiveSizePolicyWithSystemGC",
          "UsePSAdaptiveSurvivorSizePolicy",
          "YoungGenerationSizeIncrement",
          "YoungGenerationSizeSupplement",
          "YoungGenerationSizeSupplementDecay");

  private static Setting<Long> plab(String name, String flag, long words) {
    return Setting.of(name, ValueType.WHOLE, words, "A worker's buffer for copies, in words")
        .flag(flag)
        .range(LEAST_PLAB_WORDS, 1 << 27);
  }

  /** A percentage whose default is not the same here. */
  private static Setting<Long> derived(Setting<Long> usual, String derivation) {
    return Setting.derived(usual.name(), usual.type(), derivation, usual.help())
        .flag(requireNonNull(usual.jvmFlag()))
        .range(0, 100);
  }

  static ParallelSettings resolve(Resolver settings, HeapSizes sizes, int cardSize) {
    JvmFlags flags = settings.flags();
    flags.refuseUnmodelled(UNMODELLED);
    if (flags.number("MinHeapDeltaBytes").orElse(0L) > GRAIN) {
      throw flags.notModelled("MinHeapDeltaBytes");
    }
    Division heap = withMinYoung(settings, Division.resolve(settings, sizes, cardSize, GRAIN));
    HotSpotSettings.echoMinimum(settings, heap.heap());
    Adaptive adaptive = adaptive(settings);
    return new ParallelSettings(
        heap.heap(),
        heap.young(),
        heap.old(),
        heap.newRatio(),
        survivors(settings, adaptive != null),
        settings.get(DEAD_RATIO, () -> settings.jdk() < 25 ? 1L : 5L).intValue(),
        settings.get(COMPACTION_INTERVAL),
        workers(settings),
        adaptive,
        settings.getInt(SIZE_WEIGHT),
        overheadLimit(settings),
        HotSpotSettings.resizing(
            settings,
            MIN_FREE_RATIO,
            MAX_FREE_RATIO,
            adaptive == null ? Resizing.USUAL : new Resizing(0, 100)),
        settings.jdk(),
        HotSpotSettings.explicitGc(settings),
        HotSpotSettings.baseline(settings, heap.old().initialBytes()));
  }

  /** No flag sets it, but it depends on which flags were given, so an echo must have it. */
  private static Division withMinYoung(Resolver settings, Division heap) {
    Extent young = heap.young();
    long most = Math.min(young.initialBytes(), heap.heap().minBytes() - GRAIN);
    long min =
        heap.heap().isFixed()
            ? young.minBytes()
            : settings
                .field(MIN_YOUNG_SIZE)
                .map(bytes -> Math.clamp(bytes & -GRAIN, GRAIN, most))
                .orElse(young.minBytes());
    settings.echo(MIN_YOUNG_SIZE, heap.heap().isFixed() ? null : min);
    return new Division(
        heap.heap(), new Extent(min, young.initialBytes(), young.maxBytes()), heap.newRatio());
  }

  private static Survivors survivors(Resolver settings, boolean adapts) {
    Optional<Long> both = settings.find(SURVIVOR_RATIO).map(ratio -> ratio + 2);
    Optional<Long> initial = settings.find(INITIAL_SURVIVOR_RATIO);
    Optional<Long> min = settings.find(MIN_SURVIVOR_RATIO);
    long first = initial.orElse(USUAL_INITIAL_RATIO);
    long least = min.orElse(USUAL_MIN_RATIO);
    // HotSpot reconciles these two before it looks at SurvivorRatio, and not again after.
    if (first < least && !settings.isField(MIN_SURVIVOR_RATIO)) {
      boolean keepsFirst = settings.flags().isOnCommandLine("InitialSurvivorRatio");
      first = keepsFirst || settings.isField(INITIAL_SURVIVOR_RATIO) ? first : least;
      least = first;
    } else if (initial.isEmpty()) {
      first = Math.max(first, least);
    }
    first = initial.isEmpty() ? both.orElse(first) : first;
    least = min.isEmpty() ? both.orElse(least) : least;
    settings.echo(INITIAL_SURVIVOR_RATIO, first);
    settings.echo(MIN_SURVIVOR_RATIO, least);
    long max = settings.get(MAX_TENURING_THRESHOLD);
    long threshold = settings.get(INITIAL_THRESHOLD, () -> Math.min(USUAL_INITIAL_THRESHOLD, max));
    settings.requireAtMost(INITIAL_THRESHOLD, MAX_TENURING_THRESHOLD);
    return new Survivors((int) first, (int) least, (int) (adapts ? threshold : max), (int) max);
  }

  private static Workers workers(Resolver settings) {
    int threads = HotSpotSettings.parallelThreads(settings);
    boolean isDynamic =
        settings
            .field(DYNAMIC_THREADS)
            .orElseGet(
                () ->
                    settings.find(DYNAMIC_THREADS).orElse(true)
                        && !settings.isGiven(PARALLEL_THREADS));
    settings.echo(DYNAMIC_THREADS, isDynamic);
    return new Workers(threads, isDynamic, settings.get(YOUNG_PLAB), settings.get(OLD_PLAB));
  }

  private static @Nullable Adaptive adaptive(Resolver settings) {
    boolean adapts = settings.get(ADAPTIVE);
    if (adapts) {
      settings.flags().refuseUnmodelled(UNMODELLED_IF_ADAPTIVE);
    }
    Adaptive goals =
        new Adaptive(settings.getInt(TIME_RATIO), settings.find(PAUSE_GOAL).orElse(null));
    return adapts ? goals : null;
  }

  private static @Nullable OverheadLimit overheadLimit(Resolver settings) {
    boolean applies = settings.get(OVERHEAD_LIMIT);
    OverheadLimit limit =
        new OverheadLimit(settings.getInt(TIME_LIMIT), settings.getInt(FREE_LIMIT));
    return applies && limit.timePercent() < 100 ? limit : null;
  }
}
