package dev.heaplab.plan;

import static dev.heaplab.settings.InvalidSettingException.requireRange;

import dev.heaplab.object.Header;
import dev.heaplab.object.Refs;
import dev.heaplab.settings.Resolver;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.ValueType;
import dev.heaplab.settings.flags.JvmFlags;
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

  private HotSpotSettings() {}

  /** HotSpot rounds a heap up until its card table fills whole pages. */
  public static long heapBytes(long size, int cardSize) {
    return Refs.alignUp(size, (long) cardSize * PAGE_BYTES);
  }

  /** The young generation that Serial's flags give a heap. */
  public static long youngBytes(Resolver settings, long heapBytes) {
    JvmFlags flags = settings.flags();
    Optional<Long> initial = flags.number("NewSize");
    Optional<Long> most = flags.number("MaxNewSize");
    if (initial.isPresent() && !initial.equals(most)) {
      settings.warn(
          "jvmFlags: NewSize is not MaxNewSize; simulated a young generation fixed at its largest"
              + " size");
    }
    long ratio = flags.number("NewRatio").orElse(2L);
    requireRange("jvmFlags -XX:NewRatio", ratio, 0, Integer.MAX_VALUE);
    return most.orElse(Math.max(heapBytes / (ratio + 1), initial.orElse(0L)));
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
