package dev.heaplab.workload.recording;

/**
 * The threshold of class metadata at which a JVM collects. Every collection that can unload classes
 * raises it, so whether the recorded growth reaches it depends on the replayed heap.
 */
final class Metaspace {
  /** HotSpot's MinMetaspaceFreeRatio leaves the rest free. */
  private static final double MOST_USED = 0.6;

  private long committedBytes;
  private long thresholdBytes;

  /** Returns whether the JVM now collects. */
  boolean grow(long newBytes, long firstThresholdBytes) {
    committedBytes = newBytes;
    boolean reached = committedBytes > Math.max(thresholdBytes, firstThresholdBytes);
    if (reached) {
      classesUnloaded();
    }
    return reached;
  }

  void classesUnloaded() {
    thresholdBytes = Math.max(thresholdBytes, (long) ((double) committedBytes / MOST_USED));
  }
}
