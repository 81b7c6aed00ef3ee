package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.tuning.validation.Validation;
import org.jspecify.annotations.Nullable;

/**
 * What a replay did, priced.
 *
 * @param fullMillis what a full collection of the program's live data would take
 * @param check against the probe's log
 */
public record Outcome(
    Status status,
    Estimate total,
    Estimate longest,
    double cardScanMillis,
    double fullMillis,
    Counts counts,
    @Nullable Validation check) {
  /** For a replay that could not be made. */
  public static final Outcome NONE =
      new Outcome(
          Status.UNKNOWN,
          Estimate.ZERO,
          Estimate.ZERO,
          0,
          0,
          new Counts(0, 0, 0, 0, 0, 0, 0),
          null);

  /** How it ended. */
  public enum Status {
    RAN,
    OUT_OF_MEMORY,
    /** It was cut short, having paused far longer than any goal allows. */
    THRASHES,
    UNKNOWN
  }

  /**
   * {@code markingMillis} is the program's share of the processors' time that concurrent marking
   * takes.
   */
  public record Counts(
      long allocatedBytes,
      long youngCollections,
      long fullCollections,
      long copiedBytes,
      long oldUsedBytes,
      long peakCommittedBytes,
      long markingMillis) {}

  public boolean ran() {
    return status == Status.RAN;
  }
}
