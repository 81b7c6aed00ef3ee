package dev.heaplab.plan.parallel;

import dev.heaplab.plan.shared.DecayingAverage;

/** What adaptive sizing knows of the times of young pauses, or of full ones. */
final class PauseHistory {
  private static final int WEIGHT_PERCENT = 25;

  private final DecayingAverage share = new DecayingAverage(WEIGHT_PERCENT);
  private final DecayingAverage millis = new DecayingAverage(WEIGHT_PERCENT);
  private final DecayingAverage period = new DecayingAverage(WEIGHT_PERCENT);
  private double lastEndMillis;

  // For a least-squares line of a pause's length over the size that it depends on.
  private double meanSize;
  private double meanMillis;
  private double covariance;

  /** A pause that takes no part, but from whose end the next is measured. */
  void skip(double endMillis) {
    lastEndMillis = endMillis;
  }

  void sample(double endMillis, double pauseMillis, long sizeBytes) {
    double sinceLast = Math.max(pauseMillis, endMillis - lastEndMillis);
    share.sample(pauseMillis / sinceLast);
    millis.sample(pauseMillis);
    period.sample(sinceLast);
    lastEndMillis = endMillis;
    double sizeStep = (double) sizeBytes - meanSize;
    meanSize += sizeStep / (double) count();
    meanMillis += (pauseMillis - meanMillis) / (double) count();
    covariance += sizeStep * (pauseMillis - meanMillis);
  }

  long count() {
    return share.samples();
  }

  /** Their share of all time. */
  double cost() {
    return share.average();
  }

  /** The same, fading once none has come for ten of their usual periods. */
  double fadedCost(double nowMillis) {
    double since = nowMillis - lastEndMillis;
    return since > 10 * period.average() ? cost() * 10 * period.average() / since : cost();
  }

  double paddedMillis() {
    return millis.padded(1);
  }

  /** Whether a smaller size promises shorter pauses. */
  boolean shrinkingHelps() {
    return covariance >= 0;
  }
}
