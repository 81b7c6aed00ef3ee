package dev.heaplab.plan.shared;

/** G1's guess at a figure's next value: a decaying average, plus half a decaying deviation. */
public final class Prediction {
  private static final double OLD_WEIGHT = 0.7;
  private static final double DEVIATIONS = 0.5;

  /** With fewer samples than this, the deviation is taken to be large. */
  private static final int TRUSTED_SAMPLES = 5;

  private int samples;
  private double average;
  private double variance;
  private double last;

  public static Prediction startingAt(double value) {
    Prediction prediction = new Prediction();
    prediction.sample(value);
    return prediction;
  }

  /** Has this value until its first sample, which replaces it. */
  public static Prediction guessing(double value) {
    Prediction prediction = new Prediction();
    prediction.average = value;
    return prediction;
  }

  public void sample(double value) {
    average = samples == 0 ? value : OLD_WEIGHT * average + (1 - OLD_WEIGHT) * value;
    variance = OLD_WEIGHT * variance + (1 - OLD_WEIGHT) * (value - average) * (value - average);
    samples = Math.min(samples + 1, TRUSTED_SAMPLES);
    last = value;
  }

  public int samples() {
    return samples;
  }

  public double last() {
    return last;
  }

  public double value() {
    if (samples == 0) {
      return average;
    }
    double deviation =
        Math.max(StrictMath.sqrt(variance), average * (TRUSTED_SAMPLES - samples) / 2);
    return average + DEVIATIONS * deviation;
  }
}
