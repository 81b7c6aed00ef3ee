package dev.heaplab.service.storage;

import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Refusal;
import java.time.Duration;
import java.util.function.LongPredicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Bounds the bytes of inputs, requests, results and records that are kept. */
@Component
public final class DiskBudget {
  private static final long RECOUNT_NANOS = Duration.ofSeconds(10).toNanos();

  private final JdbcClient sql;
  private final Volume volume;
  private final long budgetBytes;
  private long storedBytes;
  private long arrivingBytes;
  private long countedAtNanos = System.nanoTime() - RECOUNT_NANOS;

  DiskBudget(JdbcClient sql, Volume volume, Settings settings) {
    this.volume = volume;
    this.sql = sql;
    this.budgetBytes = settings.diskBudget().toBytes();
  }

  /** Room for bytes that are being written. */
  public final class Reservation implements AutoCloseable {
    private final LongPredicate fitsVolume;
    private long bytes;

    private Reservation(LongPredicate fitsVolume) {
      this.fitsVolume = fitsVolume;
    }

    /** For bytes that were not kept after all. */
    public void cancel() {
      giveBack(bytes);
      bytes = 0;
    }

    public void growTo(long total) {
      if (total > bytes) {
        if (!fitsVolume.test(total - bytes)) {
          throw diskFull();
        }
        countIfNeeded(total - bytes);
        take(total - bytes);
        bytes = total;
      }
    }

    @Override
    public void close() {
      settle(bytes);
    }
  }

  public static Refusal diskFull() {
    return Refusal.budgetSpent("The disk is full; delete inputs or ended jobs, or enlarge it");
  }

  /** For a file in the data directory, which takes its room as its bytes arrive. */
  public Reservation reserveFile() {
    return new Reservation(volume::hasRoomForFile);
  }

  /** Refuses a file that would not fit now, but holds nothing for one that may never come. */
  public void requireRoomForFile(long bytes) {
    if (!volume.hasRoomForFile(bytes)) {
      throw diskFull();
    }
    countIfNeeded(bytes);
    requireFree(bytes);
  }

  /** Comes before a deletion, which itself has to write. */
  public void makeRoomToDelete() {
    volume.trimBallast();
  }

  /** Sets room aside in the database, or refuses. */
  public Reservation reserve(long bytes) {
    Reservation reservation = new Reservation(volume::hasRoomForRows);
    reservation.growTo(bytes);
    return reservation;
  }

  private void countIfNeeded(long bytes) {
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
  }

  private synchronized boolean isCountNeeded(long bytes) {
    return bytes > freeBytes() || System.nanoTime() - countedAtNanos >= RECOUNT_NANOS;
  }

  private synchronized void counted(long bytes) {
    storedBytes = bytes;
    countedAtNanos = System.nanoTime();
  }

  private synchronized void take(long bytes) {
    requireFree(bytes);
    arrivingBytes += bytes;
  }

  private synchronized void requireFree(long bytes) {
    if (bytes > freeBytes()) {
      throw Refusal.budgetSpent(
          "This needs %s of disk, but %s of %s is left (heaplab.disk-budget); delete inputs or ended jobs"
              .formatted(
                  Refusal.size(bytes),
                  Refusal.size(Math.max(0, freeBytes())),
                  Refusal.size(budgetBytes)));
    }
  }

  private synchronized void giveBack(long bytes) {
    arrivingBytes -= bytes;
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
