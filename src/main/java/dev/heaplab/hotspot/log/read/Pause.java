package dev.heaplab.hotspot.log.read;

import org.jspecify.annotations.Nullable;

/**
 * A finished pause. What its log has too little detail for is null.
 *
 * @param line where it ends
 * @param kind one of its dialect's
 * @param startMillis on the log's clock
 * @param youngBeforeBytes in eden and the survivor space
 * @param survivorBytes in the survivor space afterwards
 * @param promotedBytes the growth of old, where the pause freed none of it
 */
public record Pause(
    long line,
    long gcId,
    String kind,
    String title,
    @Nullable String cause,
    Outcome outcome,
    @Nullable Double startMillis,
    double millis,
    long beforeBytes,
    long afterBytes,
    long capacityBytes,
    @Nullable Long youngBeforeBytes,
    @Nullable Long survivorBytes,
    @Nullable Long promotedBytes,
    @Nullable Long oldBytes) {

  /** How a pause went. */
  public enum Outcome {
    DONE,
    /** Some objects could not be moved. */
    FAILED,
    /** A young pause that did not try, because old might not have had room. */
    SKIPPED,
    /** A young pause whose time and sizes include the full pause before it, as up to JDK 12. */
    ENCLOSING
  }

  /** Whether it was a collection of its own. */
  public boolean collected() {
    return outcome == Outcome.DONE || outcome == Outcome.FAILED;
  }
}
