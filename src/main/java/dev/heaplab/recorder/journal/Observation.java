package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.Format;

/**
 * What collections showed of one sample. Times are on the clock of bytes allocated.
 *
 * @param number its place in the order of birth, from 0
 * @param proofs how many collections it is known to have survived, counted as far as 2
 * @param alive the last of them, or else its birth
 * @param dead when it was found dead, or {@link #NEVER}
 */
public record Observation(
    long number,
    int classIndex,
    long sizeBytes,
    int intervalBytes,
    long birth,
    int proofs,
    long alive,
    long dead) {
  public static final long NEVER = Long.MAX_VALUE;

  public long weight() {
    return Format.weight(sizeBytes, intervalBytes);
  }
}
