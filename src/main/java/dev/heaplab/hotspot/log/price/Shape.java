package dev.heaplab.hotspot.log.price;

import java.util.List;

/**
 * The proportions of a price. A pause costs a scale, which is the machine's, times
 *
 * <pre>(fixedBytes + first + secondWeight × second) × span ^ spanExponent</pre>
 *
 * Prices use only {@link StrictMath}, so that a result is the same on any host.
 */
public record Shape(double fixedBytes, double secondWeight, double spanExponent) {
  /** Below this, all fits a cache. */
  private static final double LEAST_SPAN_BYTES = 1 << 20;

  public double cost(long spanBytes, List<Long> bytes) {
    double second = bytes.size() > 1 ? secondWeight * (double) bytes.get(1) : 0;
    return (fixedBytes + (double) bytes.getFirst() + second) * spanFactor(spanBytes);
  }

  public double spanFactor(long spanBytes) {
    return StrictMath.pow(Math.max(1, (double) spanBytes / LEAST_SPAN_BYTES), spanExponent);
  }
}
