package dev.heaplab.tuning.search;

import dev.heaplab.hotspot.log.price.Estimate;

/**
 * What a setting should do on the real JVM: its replay's prices, corrected by the real runs most
 * like it.
 *
 * @param collector as a log names it
 * @param logged whether a log of that collector stands behind the times
 * @param pauseMillis the time in all pauses
 * @param deferredMillis the part of that for a full collection which an endless program has not
 *     come to yet
 */
public record Prospect(
    String jvmFlags,
    String collector,
    long heapBytes,
    boolean logged,
    Outcome.Status status,
    Estimate pauseMillis,
    Estimate maxPauseMillis,
    double deferredMillis,
    Outcome.Counts counts) {
  public boolean ran() {
    return status == Outcome.Status.RAN;
  }
}
