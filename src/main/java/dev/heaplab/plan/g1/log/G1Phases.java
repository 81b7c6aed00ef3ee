package dev.heaplab.plan.g1.log;

import dev.heaplab.hotspot.log.read.Cursor;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.PauseLine;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines in which G1 times its marking and its card scanning, and names its pause goal.
 */
final class G1Phases {
  static final Flag PAUSE_GOAL = Flag.number("maxGCPauseMillis", "MaxGCPauseMillis", 200L);

  private long usedAtStartBytes;
  private double markingMillis;
  private double markedBytes;

  /** Of the pause that is being logged, at {@code gc+phases=debug}; negative until it is seen. */
  private double scanMillis = -1;

  private long cards = -1;
  private double cardScanMillis;
  private long scannedCards;
  private double scanningPauseMillis;
  private @Nullable Long pauseGoalMillis;

  void note(LogLine line) {
    Cursor message = line.message().skipBlanks();
    if (message.take("Concurrent Mark From Roots ")) {
      double millis = message.decimal();
      if (message.take("ms") && usedAtStartBytes > 0) {
        markingMillis += millis;
        markedBytes += (double) usedAtStartBytes;
        usedAtStartBytes = 0;
      }
    } else if (message.take("Scan Heap Roots (ms):") && scanMillis < 0) {
      // One worker's line has a bare figure.
      scanMillis =
          (line.text().contains("Avg:") ? message.after("Avg:") : message).skipBlanks().decimal();
    } else if (message.take("Scanned Cards:") && scanMillis >= 0 && cards < 0) {
      cards = (line.text().contains("Sum:") ? message.after("Sum:") : message).skipBlanks().whole();
    } else if (message.take("MMU target violated: ")) {
      long goal = Math.round(message.after("(").decimal());
      pauseGoalMillis = message.take("ms") ? Long.valueOf(goal) : pauseGoalMillis;
    }
  }

  void end(PauseLine line) {
    if (line.remarks().contains("Concurrent Start") || line.name().equals("Initial Mark")) {
      usedAtStartBytes = line.afterBytes();
    }
    if (cards >= 0 && cards <= Integer.MAX_VALUE) {
      cardScanMillis += scanMillis;
      scannedCards += cards;
      scanningPauseMillis += line.millis();
    }
    scanMillis = -1;
    cards = -1;
  }

  /** G1 names it only when it has missed it. */
  Optional<Long> pauseGoalMillis() {
    return Optional.ofNullable(pauseGoalMillis);
  }

  Dialect.Phases sums() {
    return new Dialect.Phases(
        markingMillis, markedBytes, cardScanMillis, scannedCards, scanningPauseMillis);
  }
}
