package dev.heaplab.plan.g1.log;

import java.util.Optional;

/**
 * Infers SurvivorRatio from the survivor regions that G1 allows each pause: the young target over
 * the ratio, rounded up. One pause fits several ratios, and a crowded heap allows fewer regions, so
 * the pauses vote.
 */
final class SurvivorRatios {
  private static final int MOST_RATIO = 128;
  private static final int USUAL_RATIO = 8;

  private final long[] votes = new long[MOST_RATIO + 1];
  private long pauses;

  void see(long youngTarget, long allowedSurvivors) {
    pauses++;
    for (int ratio = 1; ratio <= MOST_RATIO; ratio++) {
      votes[ratio] += Math.ceilDiv(youngTarget, ratio) == allowedSurvivors ? 1 : 0;
    }
  }

  /**
   * The default if none fits better, and otherwise the least that fits best, a power of two first.
   */
  Optional<Long> likeliest() {
    int best = USUAL_RATIO;
    for (int ratio = 1; ratio <= MOST_RATIO; ratio++) {
      boolean rounder = Integer.bitCount(ratio) == 1 && Integer.bitCount(best) > 1;
      best = votes[ratio] > votes[best] || (votes[ratio] == votes[best] && rounder) ? ratio : best;
    }
    return 2 * votes[best] > pauses ? Optional.of((long) best) : Optional.empty();
  }
}
