package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.Orders;
import java.util.SplittableRandom;

/** When the agent collects, and how often it samples, on the clock of bytes allocated. */
final class Schedule {
  /**
   * A full collection shows the deaths in old, at a cost in proportion to the live set. So their
   * distance is a multiple of that: long while old hardly grows, since the live size then cannot
   * either, and short while it does and they have cost little so far.
   */
  private static final double STEADY_SPACING = 8;

  private static final double GROWING_SPACING = 2;
  private static final double CLOSEST_SPACING = 0.75;
  private static final double SHARE_OF_TIME_FOR_CLOSEST = 0.2;

  /** Old has grown once it has by this part of the live size. */
  private static final int GROWTH_DIVISOR = 5;

  /** A smaller live set counts as this, so that samples have time to die young. */
  private static final long LEAST_LIVE_BYTES = 2L * Orders.SPACE_BYTES;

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
  private long lastFull;
  private long liveBytes;
  private double unitBytes;
  private boolean grown;
  private long nextYoung;

  Schedule(int firstIntervalBytes) {
    this.firstIntervalBytes = firstIntervalBytes;
  }

  void collected(long clock, long keptBytes) {
    grown = keptBytes - liveBytes > Math.max(liveBytes, Orders.SPACE_BYTES) / GROWTH_DIVISOR;
    nextYoung =
        random.nextInt(EARLY_ONE_IN) == 0
            ? clock + random.nextLong(Orders.SPACE_BYTES / 8, Orders.SPACE_BYTES / 2)
            : Long.MAX_VALUE;
  }

  /** The distance varies, so as not to fall into step with the program. */
  void collectedFully(long clock, long newLiveBytes) {
    lastFull = clock;
    liveBytes = newLiveBytes;
    unitBytes = (double) Math.max(LEAST_LIVE_BYTES, liveBytes) * (0.75 + random.nextDouble() / 2);
  }

  /** The share is that of the program's time which full collections have added so far. */
  boolean isFullDue(long clock, double shareOfTime) {
    double whileGrowing =
        shareOfTime < SHARE_OF_TIME_FOR_CLOSEST ? CLOSEST_SPACING : GROWING_SPACING;
    // Nepotism shows only after a full collection has promoted something, so the first comes early.
    double whileSteady =
        Math.max(GROWING_SPACING, Math.min(STEADY_SPACING, (double) lastFull / 2 / unitBytes));
    return (double) (clock - lastFull) >= unitBytes * (grown ? whileGrowing : whileSteady);
  }

  /** Zero or less once a young collection is to be made early. */
  long bytesUntilYoung(long clock) {
    return nextYoung - clock;
  }

  int intervalBytes(long recordedBytes) {
    long lengths = recordedBytes / (SAMPLES_AT_FIRST_INTERVAL * firstIntervalBytes);
    int doublings = Math.min(MAX_DOUBLINGS, Long.SIZE - Long.numberOfLeadingZeros(lengths));
    return Math.min(Format.MAX_INTERVAL_BYTES, firstIntervalBytes << doublings);
  }
}
