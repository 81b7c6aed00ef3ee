package dev.heaplab.service.storage;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.Settings;
import dev.heaplab.settings.InvalidSettingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps a second server off a database: it would take the first one's runs for interrupted ones,
 * and not know its heaps. On SQLite this is a file lock, and on PostgreSQL a {@link Lease}.
 */
@ServerOnly
@Component
public final class ServerLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ServerLock.class);
  private static final String TAKEN =
      "names a database that another HeapLab server is using; stop that one, or start this one with"
          + " heaplab.role=worker";
  private static final String LOST = "Another server has taken the database over";

  private final DataSource pool;
  private final boolean shared;
  private final Lease lease;
  private final Duration patience;
  private final ApplicationContext context;

  /** Its own thread, since the lease must also be kept through a long migration. */
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("heaplab-lease").factory());

  private @Nullable FileChannel file;
  private boolean leased;

  ServerLock(Database database, DataSource pool, Settings settings, ApplicationContext context) {
    this.pool = pool;
    this.context = context;
    shared = database.isShared();
    lease = new Lease(pool);
    patience = settings.serverLockWait();
  }

  void take(String schemaVersion) {
    if (!(shared ? awaitLease(schemaVersion) : lockFile())) {
      throw new InvalidSettingException("spring.datasource.url", TAKEN);
    }
  }

  /** Before there was a lease, a server held this advisory lock. Its schema must stay as it is. */
  void awaitServerWithoutLease() {
    String isFree =
        "select pg_try_advisory_xact_lock(hashtext('heaplab'), hashtext(current_schema()))";
    long startNanos = System.nanoTime();
    while (!JdbcClient.create(pool).sql(isFree).query(Boolean.class).single()) {
      if (System.nanoTime() - startNanos > patience.toNanos()) {
        throw new InvalidSettingException("spring.datasource.url", TAKEN);
      }
      LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
    }
  }

  /** The URL may put the file outside the data directory, which has a lock of its own. */
  private boolean lockFile() {
    String path =
        JdbcClient.create(pool)
            .sql("select file from pragma_database_list where name = 'main'")
            .query(String.class)
            .single();
    if (path.isEmpty()) {
      return true;
    }
    try {
      file =
          FileChannel.open(
              Path.of(path + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      return file.tryLock() != null;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Gives up only on a holder that shows itself alive, since a dead one's lease soon lapses. */
  private boolean awaitLease(String schemaVersion) {
    long startNanos = System.nanoTime();
    Optional<Instant> first = lease.lastRenewal();
    first.ifPresent(_ -> LOG.warn("Waiting for another HeapLab server to leave the database"));
    for (Optional<Instant> last = first;
        last.isPresent() || !lease.take(schemaVersion);
        last = lease.lastRenewal()) {
      if (System.nanoTime() - startNanos > patience.toNanos() && !last.equals(first)) {
        return false;
      }
      LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
    }
    leased = true;
    var _ = renewals.scheduleWithFixedDelay(this::renew, 1, 1, TimeUnit.SECONDS);
    return true;
  }

  private void renew() {
    try {
      if (!lease.renew()) {
        LOG.error("{}, so this one is stopping", LOST);
        renewals.shutdown();
        Thread.ofPlatform()
            .daemon(false)
            .start(() -> System.exit(SpringApplication.exit(context, () -> 1)));
      }
    } catch (DataAccessException away) {
      LOG.debug("The lease could not be renewed", away);
    }
  }

  void requireEpoch(String stored) {
    if (!stored.equals(lease.epoch())) {
      throw new UnfitException(LOST, null);
    }
  }

  @Override
  public void close() throws IOException {
    renewals.close();
    if (leased) {
      Outages.skipDuring(lease::release);
    }
    if (file != null) {
      file.close();
    }
  }
}
