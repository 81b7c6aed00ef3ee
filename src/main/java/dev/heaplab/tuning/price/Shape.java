package dev.heaplab.tuning.price;

import dev.heaplab.input.gclog.LogSurvey;
import java.util.List;

/**
 * The proportions of a price. A pause costs a scale, which is the machine's, times
 *
 * <pre>(fixedBytes + first + secondWeight × second) × span ^ spanExponent</pre>
 *
 * Only {@link StrictMath} is used in this package, so that a result is the same on any host.
 */
record Shape(double fixedBytes, double secondWeight, double spanExponent) {
  /** Below this, all fits a cache. */
  private static final double LEAST_SPAN_BYTES = 1 << 20;

  double cost(long spanBytes, List<Long> bytes) {
    double second = bytes.size() > 1 ? secondWeight * (double) bytes.get(1) : 0;
    return (fixedBytes + (double) bytes.getFirst() + second) * spanFactor(spanBytes);
  }

  double cost(LogSurvey.Observation pause) {
    return cost(pause.spanBytes(), pause.bytes());
  }

  double spanFactor(long spanBytes) {
    return StrictMath.pow(Math.max(1, (double) spanBytes / LEAST_SPAN_BYTES), spanExponent);
  }
}
