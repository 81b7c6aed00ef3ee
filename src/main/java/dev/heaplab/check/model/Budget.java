package dev.heaplab.check.model;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** Bounds one search by the events it tries, never by time, so that answers are repeatable. */
public final class Budget {
  public static final long DEFAULT_STEPS = 20_000_000;
  private static final int POLL_INTERVAL = 4096;

  private final long steps;
  private final DoubleConsumer shareSpent;
  private final BooleanSupplier cancelled;
  private long spent;

  public Budget(long steps, DoubleConsumer shareSpent, BooleanSupplier cancelled) {
    this.steps = steps;
    this.shareSpent = shareSpent;
    this.cancelled = cancelled;
  }

  long steps() {
    return steps;
  }

  /** Takes one step, or says that there is none left. */
  boolean spend() {
    if (spent % POLL_INTERVAL == 0) {
      if (cancelled.getAsBoolean()) {
        throw new CancellationException("the check was cancelled");
      }
      shareSpent.accept((double) spent / steps);
    }
    return spent++ < steps;
  }
}
