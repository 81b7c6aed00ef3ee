package dev.heaplab.plan.serial;

import static dev.heaplab.plan.HotSpotSettings.BASELINE_OLD_BYTES;
import static dev.heaplab.plan.HotSpotSettings.BASELINE_PROMOTED_BYTES;
import static dev.heaplab.plan.HotSpotSettings.DEAD_RATIO;
import static dev.heaplab.plan.HotSpotSettings.MAX_TENURING_THRESHOLD;
import static dev.heaplab.plan.HotSpotSettings.SURVIVOR_RATIO;
import static dev.heaplab.plan.HotSpotSettings.TARGET_SURVIVOR_RATIO;
import static dev.heaplab.plan.HotSpotSettings.YOUNG_SIZE;

import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.Baseline;
import dev.heaplab.plan.ExplicitGc;
import dev.heaplab.plan.HotSpotSettings;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.plan.shared.Resizing;
import dev.heaplab.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HotSpot's flags for the Serial collector. */
record SerialSettings(
    long heapBytes,
    long youngBytes,
    int survivorRatio,
    int maxTenuringThreshold,
    int targetSurvivorRatio,
    int deadRatio,
    @Nullable Baseline baseline) {

  /** Generations and their spaces are multiples of this. */
  private static final long SPACE_ALIGNMENT = 64 << 10;

  /** Room for eden and two survivors. */
  private static final long MIN_YOUNG_BYTES = 3 * SPACE_ALIGNMENT;

  static final List<Setting<?>> DECLARED =
      List.of(
          YOUNG_SIZE,
          SURVIVOR_RATIO,
          MAX_TENURING_THRESHOLD,
          TARGET_SURVIVOR_RATIO,
          DEAD_RATIO,
          BASELINE_OLD_BYTES,
          BASELINE_PROMOTED_BYTES);

  static SerialSettings resolve(Resolver settings, long heapBytes) {
    long youngBytes =
        settings.get(
            YOUNG_SIZE.range(1, heapBytes - 1),
            () -> HotSpotSettings.youngBytes(settings, heapBytes));
    if (youngBytes < MIN_YOUNG_BYTES) {
      settings.warn(
          "youngSize is "
              + youngBytes
              + "; simulated 192k, the least that holds eden and two survivors");
    }
    return new SerialSettings(
        heapBytes,
        youngBytes,
        settings.get(SURVIVOR_RATIO).intValue(),
        settings.get(MAX_TENURING_THRESHOLD).intValue(),
        settings.get(TARGET_SURVIVOR_RATIO).intValue(),
        settings.get(DEAD_RATIO).intValue(),
        HotSpotSettings.baseline(settings, 0, heapBytes - alignYoung(youngBytes)));
  }

  /** The young generation's real size. */
  private static long alignYoung(long youngBytes) {
    return Math.max(MIN_YOUNG_BYTES, youngBytes & -SPACE_ALIGNMENT);
  }

  Extent young() {
    return Extent.fixed(alignYoung(youngBytes));
  }

  Extent old() {
    return Extent.fixed(heapBytes - alignYoung(youngBytes));
  }

  int newRatio() {
    return 2;
  }

  Resizing resizing() {
    return Resizing.USUAL;
  }

  long minHeapDeltaBytes() {
    return 3 * SPACE_ALIGNMENT;
  }

  boolean shrinkHeapInSteps() {
    return true;
  }

  int jdk() {
    return 25;
  }

  ExplicitGc explicitGc() {
    return ExplicitGc.FULL;
  }
}
