package dev.heaplab.hotspot.log.write;

import dev.heaplab.heap.stats.CollectionRecord;
import java.util.Locale;

/** The lines of one collection, as {@code -Xlog:gc*} decorates them. */
public final class LogLines {
  private static final int MIB_SHIFT = 20;

  private final StringBuilder text = new StringBuilder();
  private final long gcId;

  LogLines(long gcId) {
    this.gcId = gcId;
  }

  public void add(double atMillis, String tags, String message) {
    text.append(line(atMillis, tags, "GC(" + gcId + ") " + message));
  }

  public void startPause(CollectionRecord.Pause pause, String title) {
    add(pause.startMillis(), "gc,start", title);
  }

  public void endPause(
      CollectionRecord.Pause pause, String title, CollectionRecord.SpaceChange heap) {
    String sizes =
        String.format(
            Locale.ROOT,
            "%dM->%dM(%dM)",
            heap.beforeBytes() >> MIB_SHIFT,
            heap.afterBytes() >> MIB_SHIFT,
            heap.capacityBytes() >> MIB_SHIFT);
    add(pause.endMillis(), "gc", title + " " + sizes + " " + millis(pause.millis()));
    addCpu(pause.endMillis(), pause.millis());
  }

  /**
   * Parsers take this line as the end of an event. One thread works throughout, so user is real.
   */
  public void addCpu(double atMillis, double millis) {
    add(
        atMillis,
        "gc,cpu",
        String.format(Locale.ROOT, "User=%1$.2fs Sys=0.00s Real=%1$.2fs", millis / 1000));
  }

  public static String millis(double millis) {
    return String.format(Locale.ROOT, "%.3fms", millis);
  }

  static String line(double atMillis, String tags, String message) {
    return String.format(Locale.ROOT, "[%.3fs][info][%-12s] %s", atMillis / 1000, tags, message)
        + "\n";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
