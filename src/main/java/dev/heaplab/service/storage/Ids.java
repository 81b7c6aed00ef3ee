package dev.heaplab.service.storage;

import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Identifiers that are never reused and that sort by age. */
public final class Ids {
  /** The form of every identifier. */
  public static final String FORM = "[0-9a-f]{18}";

  private static final AtomicLong LAST_MICROS = new AtomicLong();
  private static final SecureRandom RANDOM = new SecureRandom();

  private Ids() {}

  public static String next() {
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    long micros = LAST_MICROS.updateAndGet(last -> Math.max(last + 1, now));
    // The random tail keeps ids apart if the clock is set back across a restart.
    return "%014x%04x".formatted(micros, RANDOM.nextInt(1 << 16));
  }
}
