package dev.heaplab.runtime.result;

/**
 * The host's real times for the simulated work. They do not predict a JVM's.
 *
 * @param wallMillis the simulation, without verifying and without stops for readers
 * @param cardScanMillis the part of young pauses that the generational collector spent on the
 *     remembered set, with the copying of the objects found there; or the time that the concurrent
 *     collector's threads spent on cards
 * @param concurrentMarkMillis the time for which markers ran beside the mutators
 */
public record RunTiming(
    double wallMillis,
    double pauseMillis,
    double cardScanMillis,
    double concurrentMarkMillis,
    double verifyMillis,
    Pauses pauses) {

  /** The distribution of pauses, to three digits. */
  public record Pauses(
      long count, double p50Millis, double p90Millis, double p99Millis, double maxMillis) {}
}
