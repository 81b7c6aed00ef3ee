package dev.heaplab.plan;

import static dev.heaplab.settings.InvalidSettingException.requireRange;

import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings that several plans take from HotSpot. */
public final class HotSpotSettings {
  public static final Setting<Long> YOUNG_SIZE =
      Setting.derived(
          "youngSize", ValueType.SIZE, "a third", "Eden and the survivors together, as -Xmn");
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
  public static final Setting<Long> BASELINE_OLD_BYTES =
      Setting.derived("baseline.oldBytes", ValueType.SIZE, "none", "A JVM's own permanent data");
  public static final Setting<Long> BASELINE_PROMOTED_BYTES =
      Setting.derived(
          "baseline.promotedBytes", ValueType.SIZE, "none", "Its first promotion sample");

  private static final int PAGE_BYTES = 4096;
  private static final long LEAST_OLD_BYTES = 64 << 10;

  /** The default of {@code NewSize}, rounded: no other flag makes a young generation smaller. */
  private static final long USUAL_NEW_SIZE = 1280 << 10;

  private HotSpotSettings() {}

  /** HotSpot rounds a heap up until its card table fills whole pages. */
  public static long heapBytes(long size, int cardSize) {
    return Refs.alignUp(size, (long) cardSize * PAGE_BYTES);
  }

  /**
   * The young generation that Serial's flags give a heap, before rounding. If the JVM's heap could
   * grow, this is the largest that its young generation could become.
   */
  public static long youngBytes(Resolver settings, long heapBytes) {
    JvmFlags flags = settings.flags();
    long initialHeapBytes =
        flags.isOnCommandLine("NewSize") ? initialHeapBytes(flags, heapBytes) : 0;
    long limitBytes = initialHeapBytes > 0 ? initialHeapBytes : heapBytes;
    Optional<Long> initial = flags.number("NewSize").map(bytes -> leavingOld(bytes, limitBytes));
    if (initial.isPresent() && initialHeapBytes == heapBytes) {
      return initial.get();
    }
    long least = initial.orElse(flags.werePasted() ? leavingOld(USUAL_NEW_SIZE, heapBytes) : 0);
    long most =
        flags
            .number("MaxNewSize")
            .map(bytes -> leavingOld(bytes, heapBytes))
            .orElseGet(() -> heapBytes / (newRatio(flags) + 1));
    if (initial.isPresent() && least < most) {
      settings.warn(
          "jvmFlags: NewSize is below the young generation's largest size; simulated one fixed at"
              + " that size");
    }
    return Math.max(least, most);
  }

  /** The size at which the JVM's heap would start, or 0 if that depends on its machine. */
  private static long initialHeapBytes(JvmFlags flags, long heapBytes) {
    if (!(flags.peek("MaxHeapSize").orElse(null) instanceof Long most)) {
      return heapBytes;
    }
    long initial = flags.peek("InitialHeapSize").orElse(null) instanceof Long bytes ? bytes : 0;
    int cardSize =
        flags.peek("GCCardSizeInBytes").orElse(null) instanceof Long bytes
            ? Integer.highestOneBit(Math.clamp(bytes, 32, 1024))
            : 512;
    return initial >= most
        ? heapBytes
        : Math.min(heapBytes, heapBytes(Math.min(initial, heapBytes), cardSize));
  }

  /** HotSpot shrinks a young generation that would leave no room for an old one. */
  private static long leavingOld(long youngBytes, long heapBytes) {
    return Math.clamp(youngBytes, 1, heapBytes - LEAST_OLD_BYTES);
  }

  private static long newRatio(JvmFlags flags) {
    long ratio = flags.number("NewRatio").orElse(2L);
    requireRange("jvmFlags -XX:NewRatio", ratio, 0, Integer.MAX_VALUE);
    return ratio;
  }

  /**
   * Null unless the request has one. Either part defaults to 0, and may be up to {@code maxBytes}.
   */
  public static @Nullable Baseline baseline(Resolver settings, long minBytes, long maxBytes) {
    if (!settings.isGiven("baseline")) {
      settings.echo("baseline", null);
      return null;
    }
    return new Baseline(
        settings.get(BASELINE_OLD_BYTES.range(minBytes, maxBytes), () -> 0L),
        settings.get(BASELINE_PROMOTED_BYTES.range(minBytes, maxBytes), () -> 0L));
  }
}
