package dev.heaplab.check;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** A valid request, ready to run. */
public interface Check {
  /** The request with every default filled in. Preparing it again gives the same check. */
  CheckRequest request();

  List<String> warnings();

  /**
   * Searches on the calling thread, reporting progress from 0 to 1.
   *
   * @throws java.util.concurrent.CancellationException soon after {@code cancelled} turns true
   */
  CheckResult run(DoubleConsumer progress, BooleanSupplier cancelled);
}
