package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;

/**
 * Finds how far apart the latest samples really lay, so that their weights add up to the bytes that
 * the JVM has counted. The interval asked for will not do: HotSpot seeds its sampler anew for each
 * new thread, mostly with the same number, so short-lived threads all draw the same distances.
 */
final class Spacing {
  private static final int MOST_BELOW_NOMINAL = 4;
  private static final int MOST_ABOVE_NOMINAL = 16;
  private static final int NEWTON_STEPS = 4;

  /** Fewer samples take a part of the error, and leave the rest to those that follow. */
  private static final int SAMPLES_FOR_A_WHOLE_CORRECTION = 64;

  private Spacing() {}

  /**
   * The interval at which the samples from {@code from} up to {@code to} weigh {@code dueBytes}.
   *
   * @param last whether no more samples follow
   */
  static int of(SampleQueue queue, long from, long to, long dueBytes, int nominal, boolean last) {
    double least = Math.max(Format.MIN_INTERVAL_BYTES, nominal / MOST_BELOW_NOMINAL);
    double most = Math.min(Format.MAX_INTERVAL_BYTES, nominal * MOST_ABOVE_NOMINAL);
    double interval = nominal;
    double firstSlope = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double bytes = 0;
      double slope = 0;
      for (long sample = from; sample < to; sample++) {
        double size = (double) queue.paddedBytes(sample);
        if (size > 0) {
          double chance = -Math.expm1(-size / interval);
          double weight = size / chance;
          bytes += weight;
          slope += weight * weight * (1 - chance) / (interval * interval);
        }
      }
      if (slope < 0.5) {
        // Only large objects, which stand for themselves at any interval.
        break;
      }
      firstSlope = step == 0 ? slope : firstSlope;
      interval = Math.max(least, Math.min(most, interval + ((double) dueBytes - bytes) / slope));
    }
    double share = last ? 1 : Math.min(1, firstSlope / SAMPLES_FOR_A_WHOLE_CORRECTION);
    return (int) (nominal + share * (interval - nominal));
  }
}
