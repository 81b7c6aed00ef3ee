package dev.heaplab.plan;

import dev.heaplab.heap.object.Header;
import dev.heaplab.hotspot.ergonomics.Ergonomics;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.Resizing;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import org.jspecify.annotations.Nullable;

/** The settings that several plans take from HotSpot. */
public final class HotSpotSettings {
  public static final Setting<Long> MIN_SIZE =
      Setting.derived("minSize", ValueType.SIZE, "initialSize", "The least that it may shrink to")
          .flag("MinHeapSize");
  public static final Setting<Long> YOUNG_SIZE =
      Setting.derived(
              "youngSize", ValueType.SIZE, "a third", "Eden and the survivors together, as -Xmn")
          .flag("MaxNewSize");
  public static final Setting<Long> INITIAL_YOUNG_SIZE =
      Setting.derived(
              "initialYoungSize",
              ValueType.SIZE,
              "youngSize if given, or a third",
              "Where young begins in a heap that grows")
          .flag("NewSize");
  public static final Setting<Long> NEW_RATIO =
      Setting.of("newRatio", ValueType.WHOLE, 2L, "Old's size in young generations")
          .flag("NewRatio")
          .range(1, Integer.MAX_VALUE);
  public static final Setting<Long> SURVIVOR_RATIO =
      Setting.of("survivorRatio", ValueType.WHOLE, 8L, "Eden's size in survivor spaces")
          .flag("SurvivorRatio")
          .range(1, Integer.MAX_VALUE);
  public static final Setting<Long> MAX_TENURING_THRESHOLD =
      Setting.of(
              "maxTenuringThreshold",
              ValueType.WHOLE,
              15L,
              "The age at which any object is promoted")
          .flag("MaxTenuringThreshold")
          .range(0, Header.MAX_AGE + 1L);
  public static final Setting<Long> TARGET_SURVIVOR_RATIO =
      Setting.of(
              "targetSurvivorRatio",
              ValueType.WHOLE,
              50L,
              "Percent of a survivor space that tenuring aims to fill")
          .flag("TargetSurvivorRatio")
          .range(0, 100);
  public static final Setting<Long> DEAD_RATIO =
      Setting.of(
              "deadRatio",
              ValueType.WHOLE,
              5L,
              "Percent of old that a full collection may leave dead")
          .flag("MarkSweepDeadRatio")
          .range(0, 100);
  public static final Setting<Long> MIN_FREE_RATIO =
      Setting.percent("minHeapFreeRatio", "MinHeapFreeRatio", 40, "With less free, the heap grows");
  public static final Setting<Long> MAX_FREE_RATIO =
      Setting.percent("maxHeapFreeRatio", "MaxHeapFreeRatio", 70, "With more free, it shrinks");
  public static final Setting<Long> ACTIVE_PROCESSORS =
      Setting.derived(
              "activeProcessorCount",
              ValueType.WHOLE,
              "the machine's",
              "The processors that the JVM takes itself to have")
          .flag("ActiveProcessorCount")
          .range(-1, Integer.MAX_VALUE);
  public static final Setting<Long> PARALLEL_THREADS =
      Setting.derived("parallelGCThreads", ValueType.WHOLE, "by processors", "A pause's workers")
          .flag("ParallelGCThreads")
          .range(1, Integer.MAX_VALUE);
  public static final Setting<Boolean> DISABLE_EXPLICIT_GC =
      Setting.of("disableExplicitGC", ValueType.SWITCH, false, "System.gc() does nothing")
          .flag("DisableExplicitGC");
  public static final Setting<Long> BASELINE_OLD_BYTES =
      Setting.derived("baseline.oldBytes", ValueType.SIZE, "none", "A JVM's own permanent data")
          .asAssumption();
  public static final Setting<Long> BASELINE_PROMOTED_BYTES =
      Setting.derived(
              "baseline.promotedBytes", ValueType.SIZE, "none", "Its first promotion sample")
          .asAssumption();

  private HotSpotSettings() {}

  /** A heap that may shrink to less than it starts with says so. */
  public static void echoMinimum(Resolver settings, Extent heap) {
    settings.echo(MIN_SIZE, heap.minBytes() < heap.initialBytes() ? heap.minBytes() : null);
  }

  /** {@code min} and {@code max} are the two free ratios, whose defaults depend on the plan. */
  public static Resizing resizing(
      Resolver settings, Setting<Long> min, Setting<Long> max, Resizing usual) {
    // No heap could be kept wholly free.
    int least = (int) Math.min(99, settings.get(min, () -> (long) usual.minFreeRatio()));
    int most = settings.get(max, () -> (long) usual.maxFreeRatio()).intValue();
    settings.requireAtMost(min, max);
    return new Resizing(least, most);
  }

  public static Resizing resizing(Resolver settings) {
    return resizing(settings, MIN_FREE_RATIO, MAX_FREE_RATIO, Resizing.USUAL);
  }

  public static int parallelThreads(Resolver settings) {
    long processors =
        settings
            .find(ACTIVE_PROCESSORS)
            .filter(count -> count > 0)
            .orElse((long) settings.machine().processors());
    return settings.get(PARALLEL_THREADS, () -> Ergonomics.parallelThreads(processors)).intValue();
  }

  public static ExplicitGc explicitGc(Resolver settings) {
    return settings.get(DISABLE_EXPLICIT_GC) ? ExplicitGc.DISABLED : ExplicitGc.FULL;
  }

  /** A JVM refuses a ratio by which a survivor could never be as large as one {@code unitBytes}. */
  public static void checkSurvivorRatio(Resolver settings, long heapBytes, long unitBytes) {
    JvmFlags flags = settings.flags();
    String flag = "SurvivorRatio";
    if (!settings.isField(SURVIVOR_RATIO)
        && flags.isOnCommandLine(flag)
        && flags.number(flag).orElseThrow() > heapBytes / unitBytes) {
      throw flags.wouldNotStart(flag, "in this heap it may be at most " + heapBytes / unitBytes);
    }
  }

  /** Null unless the request has one. Either part may be up to {@code maxBytes}. */
  public static @Nullable Baseline baseline(Resolver settings, long maxBytes) {
    Long oldBytes = settings.find(BASELINE_OLD_BYTES.range(0, maxBytes)).orElse(null);
    return oldBytes == null
        ? null
        : new Baseline(
            oldBytes, settings.get(BASELINE_PROMOTED_BYTES.range(0, maxBytes), () -> 0L));
  }
}
