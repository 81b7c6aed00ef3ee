package dev.heaplab.check;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** A valid request, ready to run. */
public interface Check {
  /** The request with every default filled in. Preparing it again gives the same check. */
  CheckRequest request();

  List<String> warnings();

  /**
   * Searches on the calling thread, reporting progress from 0 to 1. At the time limit, it answers
   * with what it has found, and says so in the result's limits.
   *
   * @throws java.util.concurrent.CancellationException soon after {@code cancelled} turns true
   */
  CheckResult run(Duration timeLimit, DoubleConsumer progress, BooleanSupplier cancelled);
}
