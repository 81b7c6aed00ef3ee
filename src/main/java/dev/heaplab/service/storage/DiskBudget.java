package dev.heaplab.service.storage;

import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Refusal;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Bounds the bytes of inputs, requests, results and records that are kept. */
@Component
public final class DiskBudget {
  private static final long RECOUNT_NANOS = Duration.ofSeconds(10).toNanos();

  private final JdbcClient sql;
  private final long budgetBytes;
  private long storedBytes;
  private long arrivingBytes;
  private long countedAtNanos = System.nanoTime() - RECOUNT_NANOS;

  DiskBudget(JdbcClient sql, Settings settings) {
    this.sql = sql;
    this.budgetBytes = settings.diskBudget().toBytes();
  }

  /** Room for bytes that are being written. */
  public final class Reservation implements AutoCloseable {
    private long bytes;

    public void growTo(long total) {
      if (total > bytes) {
        take(total - bytes);
        bytes = total;
      }
    }

    @Override
    public void close() {
      settle(bytes);
    }
  }

  /** Sets room aside, or refuses. */
  public Reservation reserve(long bytes) {
    Reservation reservation = new Reservation();
    reservation.growTo(bytes);
    return reservation;
  }

  private void take(long bytes) {
    // Results and deletions are noticed only by counting, so a refusal always counts first.
    if (isCountNeeded(bytes)) {
      counted(
          sql.sql(
                  """
                  select (select coalesce(sum(bytes), 0) from inputs)
                       + (select coalesce(sum(stored_bytes), 0) from jobs)\
                  """)
              .query(Long.class)
              .single());
    }
    takeOrRefuse(bytes);
  }

  private synchronized boolean isCountNeeded(long bytes) {
    return bytes > freeBytes() || System.nanoTime() - countedAtNanos >= RECOUNT_NANOS;
  }

  private synchronized void counted(long bytes) {
    storedBytes = bytes;
    countedAtNanos = System.nanoTime();
  }

  private synchronized void takeOrRefuse(long bytes) {
    if (bytes > freeBytes()) {
      throw Refusal.budgetSpent(
          "This needs %s of disk, but %s of %s is left (heaplab.disk-budget); delete inputs or ended jobs"
              .formatted(
                  Refusal.size(bytes),
                  Refusal.size(Math.max(0, freeBytes())),
                  Refusal.size(budgetBytes)));
    }
    arrivingBytes += bytes;
  }

  /** The bytes count as stored until the next count shows otherwise. */
  private synchronized void settle(long bytes) {
    arrivingBytes -= bytes;
    storedBytes += bytes;
  }

  private long freeBytes() {
    return budgetBytes - storedBytes - arrivingBytes;
  }
}
