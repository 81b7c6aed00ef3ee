package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.Pause;

/** Whether the collections follow each other as one JVM's do, by their ids. */
final class Order {
  /** Ids go to G1's marking cycles too. */
  private static final long MOST_ID_STEP = 3;

  /** Rotated files that are joined in the wrong order go back seldom, and far apart. */
  private static final long MOST_FILES = 20;

  private static final long LEAST_PAUSES_IN_A_FILE = 25;

  private long lastId = LogLine.NO_ID;
  private long steps;
  private long rewinds;
  private long firstRewindLine;

  /** A JVM starts, and numbers its collections afresh. */
  void start() {
    lastId = LogLine.NO_ID;
  }

  /** Takes the next pause, and says whether nothing is missing before it. */
  boolean follows(Pause pause) {
    // A step of marking has no cause, and its cycle's id. An enclosing pause ends after the next.
    if (pause.cause() == null || pause.outcome() == Pause.Outcome.ENCLOSING) {
      return true;
    }
    boolean first = lastId == LogLine.NO_ID;
    long step = pause.gcId() - lastId;
    lastId = pause.gcId();
    if (first) {
      return true;
    }
    steps++;
    if (step <= 0 && rewinds++ == 0) {
      firstRewindLine = pause.line();
    }
    return step > 0 && step <= MOST_ID_STEP;
  }

  void requireOneJvm() throws UnusableLogException {
    if (rewinds < 2 || (rewinds <= MOST_FILES && rewinds * LEAST_PAUSES_IN_A_FILE <= steps)) {
      return;
    }
    throw new UnusableLogException(
        rewinds == steps
            ? "from line %d on its pauses run backwards, as a log viewer exports them; export the oldest first, or reverse the lines with tac"
                .formatted(firstRewindLine)
            : ("its collections' numbers go back %d times, first at line %d, so it mixes the lines"
                   + " of several JVMs, has each line twice, or is out of order. Keep one JVM's"
                   + " lines, as with grep -F on its pod's name or its process id, and join rotated"
                   + " files oldest first")
                .formatted(rewinds, firstRewindLine));
  }
}
