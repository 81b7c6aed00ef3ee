package dev.heaplab.workload.recording;

/**
 * The threshold of class metadata at which a JVM collects. Every collection that can unload classes
 * raises it, so whether the recorded growth reaches it depends on the replayed heap.
 */
final class Metaspace {
  /** HotSpot's MinMetaspaceFreeRatio leaves the rest free. */
  private static final double MOST_USED = 0.6;

  private static final long LEAST_THRESHOLD_BYTES = 1 << 20;

  private long committedBytes;
  private long thresholdBytes;

  /**
   * Grows to a size, or to the first threshold on the way, and says whether the JVM collects there.
   * A recording notes the size only now and then, so one step may pass several.
   */
  boolean growTowards(long newBytes, long firstThresholdBytes) {
    long limitBytes =
        Math.max(LEAST_THRESHOLD_BYTES, Math.max(thresholdBytes, firstThresholdBytes));
    committedBytes = Math.min(newBytes, limitBytes);
    if (newBytes > limitBytes) {
      classesUnloaded();
    }
    return newBytes > limitBytes;
  }

  void classesUnloaded() {
    thresholdBytes = Math.max(thresholdBytes, (long) ((double) committedBytes / MOST_USED));
  }
}
