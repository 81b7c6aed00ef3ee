package dev.heaplab.plan.g1.policy;

import java.util.ArrayDeque;
import java.util.Deque;

/** The share of the time that pauses have taken. */
final class PauseShares {
  private static final int REMEMBERED = 10;

  private record Pause(double endMillis, double millis) {}

  private final Deque<Pause> pauses = new ArrayDeque<>();

  /** The end of the pause before those that are remembered, or the start. */
  private double sinceMillis;

  private double latest;
  private double recent;

  void record(double endMillis, double millis) {
    double previousEnd = pauses.isEmpty() ? sinceMillis : pauses.getLast().endMillis;
    double end = Math.max(endMillis, previousEnd + millis);
    latest = millis / (end - previousEnd);
    // HotSpot always leaves out the oldest that it has, so at first the very first.
    double sum = millis + pauses.stream().skip(1).mapToDouble(Pause::millis).sum();
    if (pauses.size() == REMEMBERED) {
      sinceMillis = pauses.removeFirst().endMillis;
    }
    recent = sum / (end - sinceMillis);
    pauses.addLast(new Pause(end, millis));
  }

  /** The last pause's, of the time since the one before. */
  double latest() {
    return latest;
  }

  /** The last ten pauses'. */
  double recent() {
    return recent;
  }
}
