package dev.heaplab.service.storage;

import dev.heaplab.settings.InvalidSettingException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.MigrationVersion;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.stereotype.Component;

/**
 * Brings the database to this release's schema at start-up. The server migrates it, once no other
 * server can write. A worker waits for that, since an older server may still be running.
 */
@Component
final class Schema implements FlywayMigrationStrategy {
  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);
  private static final MigrationVersion FIRST_WITH_A_LEASE = MigrationVersion.fromVersion("7");

  private final Optional<ServerLock> lock;
  private final boolean shared;
  private MigrationVersion own = MigrationVersion.EMPTY;
  private String historyTable = "";

  Schema(Optional<ServerLock> lock, Database database) {
    this.lock = lock;
    shared = database.isShared();
  }

  @Override
  public void migrate(Flyway flyway) {
    MigrationInfo[] migrations = flyway.info().all();
    own = newest(migrations, MigrationState::isResolved);
    historyTable = flyway.getConfiguration().getTable();
    MigrationVersion stored = stored(migrations);
    if (lock.isEmpty()) {
      awaitServer(flyway, stored);
      return;
    }
    if (shared && stored.compareTo(FIRST_WITH_A_LEASE) < 0) {
      lock.get().awaitServerWithoutLease();
      flyway.migrate();
      lock.get().take(own.getVersion());
    } else {
      lock.get().take(own.getVersion());
      flyway.migrate();
    }
  }

  private void awaitServer(Flyway flyway, MigrationVersion found) {
    if (found.equals(MigrationVersion.EMPTY)) {
      flyway.migrate();
    } else if (!found.equals(own)) {
      LOG.warn("Waiting for a server to bring the database from schema {} to {}", found, own);
      // Spring would put a shutdown off until the start-up is over.
      AtomicBoolean stopping = new AtomicBoolean();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stopping.set(true)));
      while (!own.equals(Outages.outlast(stopping::get, () -> stored(flyway.info().all())))) {
        if (stopping.get()) {
          throw new CancellationException("Stopped while waiting for a server");
        }
        LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      }
    }
  }

  private MigrationVersion stored(MigrationInfo[] migrations) {
    MigrationVersion stored = newest(migrations, MigrationState::isApplied);
    if (stored.compareTo(own) > 0) {
      throw new InvalidSettingException(
          "spring.datasource.url", "names a database that " + isNewer(stored));
    }
    return stored;
  }

  private static MigrationVersion newest(
      MigrationInfo[] migrations, Predicate<MigrationState> wanted) {
    return Stream.of(migrations)
        .filter(migration -> migration.isVersioned() && wanted.test(migration.getState()))
        .map(MigrationInfo::getVersion)
        .max(Comparator.naturalOrder())
        .orElse(MigrationVersion.EMPTY);
  }

  private String isNewer(MigrationVersion stored) {
    return "has schema %s, which is newer than this release's %s; upgrade this instance"
        .formatted(stored, own);
  }

  /** Gives the database's version. */
  String versionQuery() {
    return "select version from \"%s\" where version is not null order by installed_rank desc limit 1"
        .formatted(historyTable);
  }

  void requireKnown(String version) {
    MigrationVersion stored = MigrationVersion.fromVersion(version);
    if (stored.compareTo(own) > 0) {
      throw new UnfitException("The database " + isNewer(stored), null);
    }
  }
}
