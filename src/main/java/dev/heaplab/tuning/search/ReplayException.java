package dev.heaplab.tuning.search;

import dev.heaplab.runtime.result.RunError;

/**
 * A replay failed for a reason that is no finding about its flags, such as a lack of memory here.
 */
public final class ReplayException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String kind;

  ReplayException(RunError error) {
    super(error.message());
    kind = error.kind();
  }

  /** As a run's error has it. */
  public String kind() {
    return kind;
  }
}
