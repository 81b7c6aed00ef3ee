package dev.heaplab.recorder.agent;

import java.io.IOException;

/**
 * When the agent walks the heap to find what only soft references hold. A walk costs several full
 * collections, so it waits for much new live data, and longer after one that found little.
 */
final class Walks {
  private static final double SHARE_OF_TIME = 0.1;
  private static final long MOST_NANOS = 2_000_000_000;
  private static final long LEAST_BYTES = 4 << 20;

  /** Until one has been timed. */
  private static final double USUAL_NANOS_PER_BYTE = 8;

  /** Less than this part of what was looked for is little. */
  private static final int LITTLE_DIVISOR = 50;

  private double nanosPerByte = USUAL_NANOS_PER_BYTE;
  private double newShare = 1.0 / 3;
  private long spentNanos;

  /** After a full collection. */
  void walkIfDue(OpenSamples open, long liveBytes, long mutatorMicros) throws IOException {
    double nanos = nanosPerByte * (double) liveBytes;
    if (nanos
        > Math.min(
            MOST_NANOS, SHARE_OF_TIME * 1000 * (double) mutatorMicros - (double) spentNanos)) {
      return;
    }
    long newBytes = open.unwalkedBytes();
    if ((double) newBytes < Math.max(LEAST_BYTES, newShare * (double) liveBytes)) {
      return;
    }
    long begun = System.nanoTime();
    long softBytes = open.findSoftlyHeld();
    long tookNanos = System.nanoTime() - begun;
    spentNanos += tookNanos;
    nanosPerByte = (double) tookNanos / (double) liveBytes;
    newShare = softBytes < newBytes / LITTLE_DIVISOR ? 2.0 / 3 : 1.0 / 3;
  }
}
