package dev.heaplab.service.storage;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** Whether the database takes this instance's writes, and for how long it has. */
@Component("dbHealthIndicator")
public final class DatabaseWatch implements HealthIndicator {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseWatch.class);

  /** Hikari pauses for up to 5 s between tries to connect, and a heartbeat may be under way. */
  private static final long RECONNECT_NANOS = Duration.ofSeconds(10).toNanos();

  /** A longer time between two probes is an outage too, in which a statement hung. */
  private static final long GAP_NANOS = Duration.ofSeconds(4).toNanos();

  /** Changes nothing, but is refused by whatever would refuse a write. */
  private static final String WRITE = "update server_lease set epoch = epoch where false";

  /**
   * PostgreSQL does not tell its free space, and a small write fits a page that it has. With the
   * least {@code work_mem}, these rows go to a temporary file of about 700 KB.
   */
  private static final String SPILL =
      "set local work_mem = '64kB'; select count(*) from generate_series(1, 50000)";

  private final JdbcTemplate jdbc;
  private final TransactionTemplate transactions;
  private final boolean shared;
  private boolean writable = true;
  private long probedNanos = System.nanoTime();
  private long steadySinceNanos = probedNanos;

  DatabaseWatch(JdbcTemplate jdbc, TransactionTemplate transactions, Database database) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    shared = database.isShared();
  }

  @Scheduled(fixedDelay = 500)
  void probe() {
    if (shared) {
      probed(obstacle(WRITE).orElse(null));
    }
  }

  private synchronized void probed(@Nullable String obstacle) {
    if (writable && obstacle != null) {
      LOG.warn("Taking no jobs for now. {}", obstacle);
    } else if (!writable && obstacle == null) {
      LOG.info("The database takes writes again");
    }
    long now = System.nanoTime();
    if (!writable || now - probedNanos > GAP_NANOS) {
      steadySinceNanos = now;
    }
    writable = obstacle == null;
    probedNanos = now;
  }

  public synchronized boolean isWritable() {
    return writable;
  }

  /**
   * Whether the database has worked for so long that any instance which is alive has reached it.
   */
  public boolean couldOthersWrite() {
    if (!shared) {
      return true;
    }
    boolean hasRoom = obstacle(SPILL).isEmpty();
    synchronized (this) {
      long now = System.nanoTime();
      if (!hasRoom) {
        steadySinceNanos = now;
      }
      return writable
          && now - probedNanos <= GAP_NANOS
          && now - steadySinceNanos >= RECONNECT_NANOS;
    }
  }

  @Override
  public Health health() {
    return obstacle(shared ? WRITE + "; " + SPILL : "select 1")
        .map(reason -> Health.down().withDetail("reason", reason))
        .orElseGet(Health::up)
        .build();
  }

  /** The reasons are HeapLab's own words, since anyone may read the health. */
  private Optional<String> obstacle(String statements) {
    try {
      transactions.executeWithoutResult(_ -> jdbc.execute(statements));
      return Optional.empty();
    } catch (DataAccessException | TransactionException failure) {
      LOG.debug("The database failed a probe", failure);
      return Optional.of(Outages.describe(failure));
    }
  }
}
