package dev.heaplab.input.gclog;

import dev.heaplab.gclog.read.Pause;
import org.jspecify.annotations.Nullable;

/** The bytes allocated and the time gone by, from one pause to the next. */
final class Flow {
  private long starts;
  private boolean begun;
  private long usedBytes;
  private @Nullable Double clockMillis;

  private double allocatedBytes;
  private double elapsedMillis;
  private double stoppedMillis;
  private double lastPauseMillis;
  private boolean timed;

  /** A JVM starts, with an empty heap. */
  void start(@Nullable Double atMillis) {
    starts++;
    begun = true;
    usedBytes = 0;
    clockMillis = atMillis;
  }

  void add(Pause pause) {
    double own =
        pause.outcome() == Pause.Outcome.ENCLOSING
            ? Math.max(0, pause.millis() - lastPauseMillis)
            : pause.millis();
    stoppedMillis += own;
    lastPauseMillis = pause.millis();
    if (pause.outcome() != Pause.Outcome.ENCLOSING) {
      // What came before the first pause of a rotated log is not known.
      allocatedBytes += begun ? (double) Math.max(0, pause.beforeBytes() - usedBytes) : 0;
      usedBytes = pause.afterBytes();
    }
    Double start = pause.startMillis();
    if (start != null) {
      double end = start + pause.millis();
      elapsedMillis += clockMillis == null ? own : Math.max(own, end - clockMillis);
      clockMillis = end;
      timed = true;
    }
    starts += begun ? 0 : 1;
    begun = true;
  }

  /** Up to the last pause. */
  long allocatedBytes() {
    return (long) allocatedBytes;
  }

  /** Null without a clock among the decorators. */
  @Nullable Double elapsedMillis() {
    return timed && elapsedMillis > 0 ? elapsedMillis : null;
  }

  double stoppedMillis() {
    return stoppedMillis;
  }

  long jvms() {
    return starts;
  }
}
