package dev.heaplab.check.model;

import org.jspecify.annotations.Nullable;

/** The rest of a thread. It never changes, so a search can come back to it and try other values. */
public interface Continuation {
  /** The thread's next action, or null when it has ended. */
  @Nullable Action action();

  /** The thread once that action has returned {@code value}, which is 0 if it reads nothing. */
  Continuation after(int value);

  /** The thread once a weak compare-and-swap has failed although it found {@code value}. */
  default Continuation afterSpuriousFailure(int value) {
    return after(value);
  }
}
