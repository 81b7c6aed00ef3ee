package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.lifetimes.Bounds.Bins;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The share of a class that dies in each bin of age. Within a bin, deaths are spread evenly. */
final class AgeShares {
  /** The share that dies before each bin. */
  private final double[] before = new double[AgeBins.COUNT + 1];

  /** How each bin's credit differs from that of the bin before. */
  private final double[] creditSteps = new double[AgeBins.COUNT + 1];

  /** A first guess: this much, spread over so many bins. The others stay empty for good. */
  AgeShares(double total, int bins) {
    Arrays.setAll(before, bin -> total * Math.min(bin, bins) / bins);
  }

  double total() {
    return before[AgeBins.COUNT];
  }

  double within(Bins bins) {
    return before[bins.to()] - before[bins.from()];
  }

  double within(Bounds bounds) {
    return bounds.most() < 0 ? 0 : before(bounds.most()) - before(bounds.least());
  }

  void credit(Bins bins, double amount) {
    creditSteps[bins.from()] += amount;
    creditSteps[bins.to()] -= amount;
  }

  /** Multiplies each bin's share by the credit that it has had since the last call. */
  void applyCredit() {
    double credit = 0;
    double previous = 0;
    for (int bin = 0; bin < AgeBins.COUNT; bin++) {
      credit += creditSteps[bin];
      double share = before[bin + 1] - previous;
      previous = before[bin + 1];
      before[bin + 1] = before[bin] + share * Math.max(0, credit);
    }
    Arrays.fill(creditSteps, 0);
  }

  /** Draws a lifetime within the bounds. */
  long draw(Bounds bounds, RandomGenerator random) {
    double low = before(bounds.least());
    double high = before(bounds.most());
    if (high <= low) {
      return bounds.least() + (long) (random.nextDouble() * (bounds.most() - bounds.least()));
    }
    double share = low + random.nextDouble() * (high - low);
    int bin = AgeBins.holding(bounds.least());
    while (bin < AgeBins.COUNT - 1 && before[bin + 1] <= share) {
      bin++;
    }
    double part = (share - before[bin]) / (before[bin + 1] - before[bin]);
    long age = (long) (AgeBins.edge(bin) + part * width(bin));
    return Math.max(bounds.least(), Math.min(bounds.most(), age));
  }

  private double before(long age) {
    int bin = AgeBins.holding(age);
    return before[bin] + (before[bin + 1] - before[bin]) * (age - AgeBins.edge(bin)) / width(bin);
  }

  private static double width(int bin) {
    return AgeBins.edge(bin + 1) - AgeBins.edge(bin);
  }
}
