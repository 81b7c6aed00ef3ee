package dev.heaplab.hotspot.log.price;

/** A predicted time, with the range that should hold the real one four times in five. */
public record Estimate(double millis, double low, double high) {
  public static final Estimate ZERO = new Estimate(0, 0, 0);

  /** The 90th percentile of the standard normal distribution. */
  public static final double DEVIATIONS = 1.2816;

  /**
   * What no log shows: how far the replay's bytes are from the program's, how one run of a JVM
   * differs from the next, and what the model leaves out. A standard deviation of the logarithm.
   */
  private static final double UNSEEN = 0.2;

  /** {@code doubt} is the standard deviation of the logarithm. */
  public static Estimate of(double millis, double doubt) {
    double factor = StrictMath.exp(DEVIATIONS * StrictMath.hypot(doubt, UNSEEN));
    return new Estimate(millis, millis / factor, millis * factor);
  }

  /** The two come from one machine, and so err together. */
  public Estimate plus(Estimate other) {
    return new Estimate(millis + other.millis, low + other.low, high + other.high);
  }

  public Estimate max(Estimate other) {
    return new Estimate(
        Math.max(millis, other.millis), Math.max(low, other.low), Math.max(high, other.high));
  }

  public Estimate over(long count) {
    double by = (double) Math.max(1, count);
    return new Estimate(millis / by, low / by, high / by);
  }

  public static double rounded(double value) {
    return Math.rint(value * 1e3) / 1e3;
  }

  public Estimate times(double factor) {
    return new Estimate(millis * factor, low * factor, high * factor);
  }

  public Estimate rounded() {
    return new Estimate(rounded(millis), rounded(low), rounded(high));
  }
}
