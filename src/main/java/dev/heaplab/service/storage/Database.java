package dev.heaplab.service.storage;

import com.zaxxer.hikari.HikariDataSource;
import dev.heaplab.service.Settings;
import dev.heaplab.settings.InvalidSettingException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementCreator;
import org.springframework.jdbc.core.PreparedStatementSetter;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** SQLite in the data directory, or the PostgreSQL that {@code spring.datasource.url} names. */
@Configuration(proxyBeanMethods = false)
public class Database {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final String POSTGRESQL = "jdbc:postgresql:";

  private static final int SERVER_CONNECTIONS = 10;
  private static final int WORKER_CONNECTIONS = 4;

  private final String url;

  Database(Environment environment, Settings settings, DataDirectory directory) {
    String given = environment.getProperty("spring.datasource.url", "");
    url = given.isBlank() ? SQLITE + directory.resolve("heaplab.db").toUri() : given;
    if (!isShared() && !url.startsWith(SQLITE)) {
      throw new InvalidSettingException(
          "spring.datasource.url",
          "must be like jdbc:postgresql://HOST:5432/DATABASE, or be left out for SQLite");
    }
    if (!isShared() && settings.role() == Settings.Role.WORKER) {
      throw new InvalidSettingException(
          "heaplab.role", "is worker, so spring.datasource.url must name the server's PostgreSQL");
    }
  }

  /** Whether other instances may be using the same database. */
  public final boolean isShared() {
    return url.startsWith(POSTGRESQL);
  }

  @Bean
  @ConfigurationProperties("spring.datasource.hikari")
  HikariDataSource dataSource(Environment environment, Settings settings) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    if (isShared()) {
      pool.setUsername(environment.getProperty("spring.datasource.username"));
      pool.setPassword(environment.getProperty("spring.datasource.password"));
      // A connection is held for one statement or transaction, never for a job.
      pool.setMaximumPoolSize(
          settings.role() == Settings.Role.SERVER ? SERVER_CONNECTIONS : WORKER_CONNECTIONS);
      pool.setMinimumIdle(1);
      pool.setIdleTimeout(Duration.ofMinutes(1).toMillis());
      // An outage should cost a quick 503, not a hung request.
      pool.setConnectionTimeout(3000);
      pool.setValidationTimeout(1000);
      pool.addDataSourceProperty("socketTimeout", "60");
      pool.addDataSourceProperty("reWriteBatchedInserts", "true");
      // A named statement belongs to a session, which a pooler may change at each transaction.
      pool.addDataSourceProperty("prepareThreshold", "0");
      // Of several hosts, never a standby, whose stale answers would deny jobs that exist.
      pool.addDataSourceProperty("targetServerType", url.contains(",") ? "primary" : "any");
      pool.setExceptionOverride(new LeaveReadOnly(pool));
    } else {
      // SQLite has one writer, and waiting in the pool is fairer and quicker than its busy loop.
      pool.setMaximumPoolSize(1);
      pool.addDataSourceProperty("journal_mode", "WAL");
      pool.addDataSourceProperty("synchronous", "FULL");
      pool.addDataSourceProperty("journal_size_limit", "4194304");
      pool.addDataSourceProperty("foreign_keys", "true");
      pool.addDataSourceProperty("busy_timeout", "10000");
      pool.addDataSourceProperty("transaction_mode", "IMMEDIATE");
    }
    return pool;
  }

  @Bean
  JdbcTransactionManager transactionManager(
      DataSource pool, Schema schema, Optional<ServerLock> lock) {
    return isShared() ? new Fence(pool, schema, lock) : new JdbcTransactionManager(pool);
  }

  /** Puts a lone update in a transaction, so that no write goes round the {@link Fence}. */
  @Bean
  JdbcTemplate jdbcTemplate(DataSource pool, JdbcTransactionManager manager) {
    TransactionTemplate transactions = new TransactionTemplate(manager);
    return new JdbcTemplate(pool) {
      @Override
      protected int update(
          PreparedStatementCreator statement, @Nullable PreparedStatementSetter values) {
        return Objects.requireNonNull(transactions.execute(_ -> super.update(statement, values)));
      }
    };
  }
}
