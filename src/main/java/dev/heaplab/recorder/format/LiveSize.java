package dev.heaplab.recorder.format;

import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A recording's live size, at points that move apart as the run grows. The recorder's summary and
 * the input's description both take their figure from here.
 */
public final class LiveSize {
  private static final int POINTS = 128;

  /** How the live size at each point differs from that at the point before. */
  private final long[] changes = new long[POINTS + 1];

  private long stepBytes = 1 << 16;

  public LiveSize(Header header) {
    change(0, header.unsampledBytes());
  }

  /** A sample is live from when all that it stands for has been allocated. */
  public void add(RecordingReader sample) {
    if (sample.fate() == Fate.NEVER) {
      change(sample.clock(), sample.liveWeight());
    } else if (sample.fate().hasLifetime() && sample.death() > sample.clock()) {
      change(sample.clock(), sample.liveWeight());
      change(sample.death(), -sample.liveWeight());
    }
  }

  /** Bytes become live, or if negative die, at this time. */
  private void change(long clock, long bytes) {
    while (clock > POINTS * stepBytes) {
      doubleStep();
    }
    changes[pointAt(clock)] += bytes;
  }

  private int pointAt(long clock) {
    return (int) ((clock + stepBytes - 1) / stepBytes);
  }

  private void doubleStep() {
    for (int i = 1; i <= POINTS; i++) {
      changes[i] = 2 * i <= POINTS ? changes[2 * i - 1] + changes[2 * i] : 0;
    }
    stepBytes *= 2;
  }

  /** The live bytes by the clock, from the start to the end. */
  public NavigableMap<Long, Long> upTo(long end) {
    change(end, 0);
    NavigableMap<Long, Long> points = new TreeMap<>();
    long liveBytes = 0;
    for (int i = 0; i <= pointAt(end); i++) {
      liveBytes += changes[i];
      points.put(Math.min(end, i * stepBytes), liveBytes);
    }
    return points;
  }
}
