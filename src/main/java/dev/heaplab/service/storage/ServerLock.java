package dev.heaplab.service.storage;

import com.zaxxer.hikari.HikariDataSource;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.Settings;
import dev.heaplab.settings.InvalidSettingException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps a second server off a database: it would take the first one's runs for interrupted ones. On
 * PostgreSQL this is an advisory lock, held by a connection of its own.
 */
@ServerOnly
@Component
public final class ServerLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ServerLock.class);
  private static final String TAKEN =
      "names a database that another HeapLab server is using; stop that one, or start this one with"
          + " heaplab.role=worker";
  private static final String LOCK =
      "select pg_try_advisory_lock(hashtext('heaplab'), hashtext(current_schema()))";

  /**
   * PostgreSQL then frees the lock of a machine that has vanished within 20 s, and not in hours.
   */
  private static final String KEEP_ALIVE =
      "set tcp_keepalives_idle = 5; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3";

  private final HikariDataSource pool;
  private final ApplicationContext context;
  private final Duration patience;
  private @Nullable Connection holder;
  private @Nullable FileChannel file;
  private long heldAtNanos = System.nanoTime();

  ServerLock(
      Database database, HikariDataSource pool, Settings settings, ApplicationContext context)
      throws IOException, SQLException {
    this.pool = pool;
    this.context = context;
    patience = settings.serverLockWait();
    if (!(database.isShared() ? awaitAdvisoryLock() : lockFile())) {
      close();
      throw new InvalidSettingException("spring.datasource.url", TAKEN);
    }
  }

  /** The URL may put the file outside the data directory, which has a lock of its own. */
  private boolean lockFile() throws IOException {
    String path =
        JdbcClient.create(pool)
            .sql("select file from pragma_database_list where name = 'main'")
            .query(String.class)
            .single();
    if (path.isEmpty()) {
      return true;
    }
    file =
        FileChannel.open(
            Path.of(path + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    return file.tryLock() != null;
  }

  private boolean awaitAdvisoryLock() throws SQLException {
    for (boolean first = true; !tryAdvisoryLock(); first = false) {
      if (isOutOfPatience()) {
        return false;
      }
      if (first) {
        LOG.warn(
            "Waiting up to {} s for another HeapLab server to leave the database",
            patience.toSeconds());
      }
      LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
    }
    return true;
  }

  private boolean isOutOfPatience() {
    return System.nanoTime() - heldAtNanos > patience.toNanos();
  }

  /** Also true if this session holds it already. */
  private boolean tryAdvisoryLock() throws SQLException {
    if (holder == null || !holder.isValid(2)) {
      if (holder != null) {
        holder.close();
      }
      Properties properties = new Properties();
      properties.putAll(pool.getDataSourceProperties());
      Optional.ofNullable(pool.getUsername()).ifPresent(user -> properties.put("user", user));
      Optional.ofNullable(pool.getPassword())
          .ifPresent(secret -> properties.put("password", secret));
      holder = DriverManager.getConnection(pool.getJdbcUrl(), properties);
      JdbcClient.create(new SingleConnectionDataSource(holder, true)).sql(KEEP_ALIVE).update();
    }
    return JdbcClient.create(new SingleConnectionDataSource(holder, true))
        .sql(LOCK)
        .query(Boolean.class)
        .single();
  }

  /** A restart of the database drops the lock. Whoever then fails to get it back must go. */
  @Scheduled(fixedDelay = 1000)
  synchronized void keep() {
    if (holder == null) {
      return;
    }
    try {
      if (!tryAdvisoryLock()) {
        if (isOutOfPatience()) {
          LOG.error("Stopping, since spring.datasource.url " + TAKEN);
          Thread.ofPlatform().start(() -> System.exit(SpringApplication.exit(context, () -> 1)));
        }
        return;
      }
    } catch (SQLException | DataAccessException away) {
      LOG.debug("The database is away", away);
    }
    heldAtNanos = System.nanoTime();
  }

  @Override
  public synchronized void close() throws IOException, SQLException {
    if (holder != null) {
      holder.close();
      holder = null;
    }
    if (file != null) {
      file.close();
    }
  }
}
