package dev.heaplab.collector.generational;

import org.jspecify.annotations.Nullable;

/** HotSpot's flags for the Serial collector. */
public record GenerationalSettings(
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

  /** The young generation's real size. */
  public static long alignYoung(long youngBytes) {
    return Math.max(MIN_YOUNG_BYTES, youngBytes & -SPACE_ALIGNMENT);
  }

  long alignedYoungBytes() {
    return alignYoung(youngBytes);
  }

  long survivorBytes() {
    return Math.max(
        SPACE_ALIGNMENT, (alignedYoungBytes() / (survivorRatio + 2L)) & -SPACE_ALIGNMENT);
  }

  long edenBytes() {
    return alignedYoungBytes() - 2 * survivorBytes();
  }
}
