package dev.heaplab.recorder.journal;

/**
 * How far the agent has got.
 *
 * @param start the clock when the warm-up ended
 * @param liveBytes at the last full collection
 */
public record Status(
    Phase phase, long clock, long start, long liveBytes, long unsampledBytes, long lostSamples) {
  /** In the order in which they come. */
  public enum Phase {
    NOT_STARTED,
    WARMING_UP,
    RECORDING,
    REACHED_LIMIT,
    EXITED,
    FAILED
  }

  public static final Status NONE = new Status(Phase.NOT_STARTED, 0, 0, 0, 0, 0);

  /** The bytes allocated since the warm-up. */
  public long recordedBytes() {
    return start == NO_START ? 0 : clock - start;
  }

  public boolean isActive() {
    return phase == Phase.WARMING_UP || phase == Phase.RECORDING;
  }

  /** The start of a recording whose warm-up has not ended. */
  public static final long NO_START = -1;
}
