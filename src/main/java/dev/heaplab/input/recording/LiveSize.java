package dev.heaplab.input.recording;

import dev.heaplab.input.recording.RecordingSurvey.LivePoint;
import java.util.ArrayList;
import java.util.List;

/** The live size over a run of unknown length, at points that move apart as the run grows. */
final class LiveSize {
  private static final int POINTS = 128;

  /** How the live size at each point differs from that at the point before. */
  private final long[] changes = new long[POINTS + 1];

  private long stepBytes = 1 << 16;

  /** Bytes become live, or if negative die, at this time. */
  void change(long clock, long bytes) {
    while (clock > POINTS * stepBytes) {
      doubleStep();
    }
    changes[(int) Math.ceilDiv(clock, stepBytes)] += bytes;
  }

  private void doubleStep() {
    for (int i = 1; i <= POINTS; i++) {
      changes[i] = 2 * i <= POINTS ? changes[2 * i - 1] + changes[2 * i] : 0;
    }
    stepBytes *= 2;
  }

  List<LivePoint> upTo(long end) {
    change(end, 0);
    List<LivePoint> points = new ArrayList<>();
    long liveBytes = 0;
    for (int i = 0; i <= Math.ceilDiv(end, stepBytes); i++) {
      liveBytes += changes[i];
      points.add(new LivePoint(Math.min(end, i * stepBytes), liveBytes));
    }
    return points;
  }
}
