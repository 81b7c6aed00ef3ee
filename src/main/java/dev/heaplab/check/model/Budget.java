package dev.heaplab.check.model;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Bounds one search by the events it tries, so that answers are repeatable, and by the time that is
 * left to the check that it belongs to.
 */
public final class Budget {
  public static final long DEFAULT_STEPS = 20_000_000;
  private static final int POLL_INTERVAL = 256;

  /** What all the searches of one check share. */
  public record Allowance(long steps, Duration time, long startNanos, BooleanSupplier cancelled) {
    public static Allowance fromNow(long steps, Duration time, BooleanSupplier cancelled) {
      return new Allowance(steps, time, System.nanoTime(), cancelled);
    }

    public Budget forSearch(DoubleConsumer shareSpent) {
      return new Budget(this, shareSpent);
    }

    public Budget forSearch() {
      return forSearch(_ -> {});
    }
  }

  private final Allowance allowance;
  private final DoubleConsumer shareSpent;
  private long spent;
  private @Nullable String exhaustion;

  private Budget(Allowance allowance, DoubleConsumer shareSpent) {
    this.allowance = allowance;
    this.shareSpent = shareSpent;
  }

  /** Why there is no step left, or null if there is. */
  @Nullable String exhaustion() {
    return exhaustion;
  }

  /** Takes one step, or says that there is none left. */
  boolean spend() {
    if (exhaustion == null && spent % POLL_INTERVAL == 0) {
      poll();
    }
    if (exhaustion == null && spent++ == allowance.steps()) {
      exhaustion =
          String.format(Locale.ROOT, "the search stopped after %,d steps", allowance.steps());
    }
    return exhaustion == null;
  }

  private void poll() {
    if (allowance.cancelled().getAsBoolean()) {
      throw new CancellationException("the check was cancelled");
    }
    shareSpent.accept((double) spent / allowance.steps());
    if (System.nanoTime() - allowance.startNanos() > allowance.time().toNanos()) {
      BigDecimal seconds = BigDecimal.valueOf(allowance.time().toMillis(), 3).stripTrailingZeros();
      exhaustion =
          "the search stopped at its limit of %s s; raise timeLimitSeconds"
              .formatted(seconds.toPlainString());
    }
  }
}
