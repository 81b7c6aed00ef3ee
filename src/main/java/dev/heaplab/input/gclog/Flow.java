package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;
import org.jspecify.annotations.Nullable;

/** The bytes allocated and the time gone by, from one pause to the next. */
final class Flow {
  /**
   * Ids go to G1's marking cycles too, and an enclosing pause ends after the one that it encloses.
   */
  private static final long LEAST_ID_STEP = -1;

  private static final long MOST_ID_STEP = 3;

  private long starts;
  private long breaks;
  private long lastId = LogLine.NO_ID;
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
    breaks += starts == 0 && begun ? 1 : 0;
    starts++;
    lastId = LogLine.NO_ID;
    begun = true;
    usedBytes = 0;
    clockMillis = atMillis;
  }

  void add(Pause pause) {
    followId(pause);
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
    begun = true;
  }

  /** What lay between rotated files that are joined out of order, or with one left out, is lost. */
  private void followId(Pause pause) {
    // A step of marking has no cause, and its cycle's id.
    if (pause.cause() == null) {
      return;
    }
    long step = pause.gcId() - lastId;
    if (lastId != LogLine.NO_ID && (step < LEAST_ID_STEP || step > MOST_ID_STEP)) {
      breaks++;
      begun = false;
      clockMillis = null;
    }
    lastId = pause.gcId();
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

  /** The places where a pause does not follow the one before it. */
  long breaks() {
    return breaks;
  }
}
