package dev.heaplab.plan.serial;

/**
 * How much the next young collection may promote: a decaying average of the old space's growth,
 * padded by three deviations. It is kept in 32-bit floats and in this order of operations because
 * HotSpot's is, and a rounding error can move a full collection.
 */
final class PromotionForecast {
  private static final int MIN_WEIGHT_PERCENT = 10;
  private static final int PADDING_DEVIATIONS = 3;

  private long samples;
  private float average;
  private float deviation;

  void sample(long grownBytes) {
    samples++;
    float sample = (float) Math.max(0, grownBytes);
    int weight = (int) Math.max(MIN_WEIGHT_PERCENT, 100 / samples);
    average = blend(average, sample, weight);
    if (sample != 0) {
      deviation = blend(deviation, Math.abs(sample - average), weight);
    }
  }

  private static float blend(float old, float sample, int weightPercent) {
    return (100f - weightPercent) * old / 100f + weightPercent * sample / 100f;
  }

  long paddedBytes() {
    return (long) (average + PADDING_DEVIATIONS * deviation);
  }
}
