package dev.heaplab.plan.shared;

/**
 * HotSpot's adaptive weighted average, with a deviation to pad it by. It is kept in 32-bit floats
 * and in this order of operations because HotSpot's is, and a rounding error can move a collection.
 */
public final class DecayingAverage {
  private final int leastWeightPercent;
  private final boolean zerosDeviate;
  private long samples;
  private float average;
  private float deviation;

  /** The first samples weigh more, so that the average does not start from nothing. */
  public DecayingAverage(int leastWeightPercent) {
    this(leastWeightPercent, true);
  }

  private DecayingAverage(int leastWeightPercent, boolean zerosDeviate) {
    this.leastWeightPercent = leastWeightPercent;
    this.zerosDeviate = zerosDeviate;
  }

  /** One whose deviation passes over the samples that are zero. */
  public static DecayingAverage ofBursts(int leastWeightPercent) {
    return new DecayingAverage(leastWeightPercent, false);
  }

  public void sample(double value) {
    float sample = (float) value;
    int weight = (int) Math.max(leastWeightPercent, 100 / ++samples);
    average = blend(average, sample, weight);
    if (sample != 0 || zerosDeviate) {
      deviation = blend(deviation, Math.abs(sample - average), weight);
    }
  }

  private static float blend(float old, float sample, int weightPercent) {
    return (100f - weightPercent) * old / 100f + weightPercent * sample / 100f;
  }

  public long samples() {
    return samples;
  }

  public float average() {
    return average;
  }

  public float padded(int deviations) {
    return average + deviations * deviation;
  }
}
