package dev.heaplab.hotspot.log.price;

import java.util.List;

/**
 * A program's time outside pauses, against the bytes that it has allocated. It is a curve and not a
 * rate because a program allocates slowly while it starts, which is when a heap is sized.
 *
 * @param points ascending in bytes and never falling in time, after an implied one at the origin
 */
public record MutatorTime(List<Point> points) {
  public record Point(long allocatedBytes, double millis) {}

  /** For a program of which nothing is known: 500 MiB a second. */
  public static final MutatorTime ASSUMED = new MutatorTime(List.of(new Point(500L << 20, 1000)));

  private static final Point ORIGIN = new Point(0, 0);

  public MutatorTime {
    points = List.copyOf(points);
    if (points.isEmpty() || points.getLast().allocatedBytes <= 0) {
      throw new IllegalArgumentException("a curve needs a point beyond the origin");
    }
  }

  /** Interpolates between the points, and goes on past the last at the mean rate. */
  public double millisAt(long allocatedBytes) {
    Point last = points.getLast();
    if (allocatedBytes >= last.allocatedBytes) {
      return last.millis * (double) allocatedBytes / (double) last.allocatedBytes;
    }
    int next = firstBeyond(allocatedBytes);
    Point from = next == 0 ? ORIGIN : points.get(next - 1);
    Point to = points.get(next);
    double share =
        (double) (allocatedBytes - from.allocatedBytes)
            / (double) (to.allocatedBytes - from.allocatedBytes);
    return from.millis + share * (to.millis - from.millis);
  }

  private int firstBeyond(long allocatedBytes) {
    int low = 0;
    int high = points.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (points.get(middle).allocatedBytes > allocatedBytes) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
