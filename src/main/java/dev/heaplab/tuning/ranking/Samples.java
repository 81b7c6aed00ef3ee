package dev.heaplab.tuning.ranking;

import java.util.List;

/** The objective's values for one point, one for each repeat that succeeded, in rising order. */
public record Samples(List<Double> values) {
  /** The normal distribution's 95th percentile. */
  private static final double CRITICAL_Z = 1.645;

  /** With fewer on each side, even no overlap at all happens too often by chance. */
  static final int FEWEST_TO_COMPARE = 3;

  public Samples {
    values = values.stream().sorted().toList();
  }

  public double median() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  public double min() {
    return values.getFirst();
  }

  public double max() {
    return values.getLast();
  }

  /**
   * Whether these values are lower than the others by more than chance, by a one-sided Mann-Whitney
   * test at 5%. Ranks are used because times have outliers and no known distribution.
   */
  public boolean isReliablyBelow(Samples other) {
    double n = values.size();
    double m = other.values.size();
    double wins = 0;
    for (double mine : values) {
      for (double theirs : other.values) {
        wins += (1 + Math.signum(theirs - mine)) / 2;
      }
    }
    return Math.min(n, m) >= FEWEST_TO_COMPARE
        && wins - n * m / 2 - 0.5 > CRITICAL_Z * Math.sqrt(n * m * (n + m + 1) / 12);
  }
}
