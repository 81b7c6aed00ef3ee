package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.Orders;
import java.util.SplittableRandom;

/** When the agent collects, and how often it samples, on the clock of bytes allocated. */
final class Schedule {
  /** A full collection costs in proportion to the live set, so this bounds their share of time. */
  private static final int FULL_SPACING_PER_LIVE_BYTE = 2;

  private static final long MIN_FULL_SPACING = 4L * Orders.SPACE_BYTES;

  /**
   * One young collection in so many comes early. At even distances, a life that ends with a
   * collection could not be told from one that lasts as long as eden takes to fill.
   */
  private static final int EARLY_ONE_IN = 4;

  /** The interval doubles after so many samples, and again whenever the run has doubled. */
  private static final long SAMPLES_AT_FIRST_INTERVAL = 2 << 20;

  private static final int MAX_DOUBLINGS = 3;

  private final SplittableRandom random = new SplittableRandom(1);
  private final int firstIntervalBytes;
  private long nextFull;
  private long nextYoung;

  Schedule(int firstIntervalBytes) {
    this.firstIntervalBytes = firstIntervalBytes;
  }

  void collected(long clock) {
    nextYoung =
        random.nextInt(EARLY_ONE_IN) == 0
            ? clock + random.nextLong(Orders.SPACE_BYTES / 8, Orders.SPACE_BYTES / 2)
            : Long.MAX_VALUE;
  }

  /** The distance varies, so as not to fall into step with the program. */
  void collectedFully(long clock, long liveBytes) {
    long spacing = Math.max(MIN_FULL_SPACING, FULL_SPACING_PER_LIVE_BYTE * liveBytes);
    nextFull = clock + random.nextLong(spacing * 3 / 4, spacing * 5 / 4);
  }

  boolean isFullDue(long clock) {
    return clock >= nextFull;
  }

  boolean isYoungDue(long clock) {
    return clock >= nextYoung;
  }

  int intervalBytes(long recordedBytes) {
    long lengths = recordedBytes / (SAMPLES_AT_FIRST_INTERVAL * firstIntervalBytes);
    int doublings = Math.min(MAX_DOUBLINGS, Long.SIZE - Long.numberOfLeadingZeros(lengths));
    return Math.min(Format.MAX_INTERVAL_BYTES, firstIntervalBytes << doublings);
  }
}
