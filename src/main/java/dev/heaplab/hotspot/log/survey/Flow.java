package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.read.Pause;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes allocated and the time gone by, from one pause to the next. */
final class Flow {
  private final Order order = new Order();
  private final Thinned<MutatorTime.Point> curve = new Thinned<>();
  private MutatorTime.@Nullable Point latest;

  private long starts;
  private long breaks;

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
    order.start();
    begun = true;
    usedBytes = 0;
    clockMillis = atMillis;
  }

  void add(Pause pause) {
    if (!order.follows(pause)) {
      // What lay between rotated files that are joined out of order, or with one left out, is lost.
      breaks++;
      begun = false;
      clockMillis = null;
    }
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
      plot();
    }
    begun = true;
  }

  /** A second JVM in the file would start slowly all over again. */
  private void plot() {
    double millis = LogSurveyor.rounded(elapsedMillis - stoppedMillis);
    if (starts > 1 || allocatedBytes() == 0 || millis <= 0) {
      return;
    }
    // Of pauses with no allocation between them, the last has the point.
    if (latest != null && allocatedBytes() > latest.allocatedBytes()) {
      curve.add(latest);
    }
    // The log's clock may tick too slowly to part two pauses, and the curve is then flat.
    double sofar = latest == null ? 0 : latest.millis();
    latest = new MutatorTime.Point(allocatedBytes(), Math.max(sofar, millis));
  }

  /** Null without a clock among the decorators. */
  @Nullable MutatorTime mutatorTime() {
    return latest == null
        ? null
        : new MutatorTime(Stream.concat(curve.items().stream(), Stream.of(latest)).toList());
  }

  Order order() {
    return order;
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
