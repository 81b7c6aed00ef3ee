package dev.heaplab.tuning.price;

/** A weighted mean and variance, by West's method. */
final class Moments {
  private double weight;
  private double mean;
  private double squares;

  void add(double value, double itsWeight) {
    if (itsWeight > 0) {
      weight += itsWeight;
      double step = value - mean;
      mean += step * itsWeight / weight;
      squares += itsWeight * step * (value - mean);
    }
  }

  double mean() {
    return mean;
  }

  double variance() {
    return Math.max(0, squares / weight);
  }
}
