package dev.heaplab.input.recording;

import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.price.MutatorTime.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Thins a recording's notes of time to a curve that is densest at the start, where it bends most.
 */
final class TimeCurve {
  /** Points lie this part of the run so far apart, so even 64 PiB have under a thousand. */
  private static final int SPACING_DIVISOR = 24;

  private final List<Point> points = new ArrayList<>();
  private long keptBytes;
  private @Nullable Point latest;

  void add(long clock, double millis) {
    latest = clock > keptBytes ? new Point(clock, millis) : null;
    if (latest != null && clock - keptBytes > clock / SPACING_DIVISOR) {
      points.add(latest);
      keptBytes = clock;
      latest = null;
    }
  }

  /** Null if there has been no note. */
  @Nullable MutatorTime finish() {
    if (latest != null) {
      points.add(latest);
      latest = null;
    }
    return points.isEmpty() ? null : new MutatorTime(points);
  }
}
