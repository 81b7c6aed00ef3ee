package dev.heaplab.service.storage;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * One server's claim to a PostgreSQL database. Another may take it once it has not been renewed for
 * a while, by the database's clock. That is safe even if this server lives, because of the {@link
 * Fence}.
 */
final class Lease {
  private static final String LAPSED =
      "(renewed_at is null or renewed_at < clock_timestamp() - interval '6 seconds')";

  /** Not a count, which a failover that lost the last change would hand out twice. */
  private final String epoch = Ids.next();

  private final JdbcClient sql;
  private final TransactionTemplate transactions;

  /** The pool is used as it is, since the lease comes before the schema and the fence. */
  Lease(DataSource pool) {
    sql = JdbcClient.create(pool);
    transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
  }

  String epoch() {
    return epoch;
  }

  /** When its holder last renewed it, unless it has lapsed. */
  Optional<Instant> lastRenewal() {
    return sql.sql("select renewed_at from server_lease where not " + LAPSED)
        .query((row, _) -> row.getTimestamp(1).toInstant())
        .optional();
  }

  /** Waits for the transactions that are past the fence. Fails unless the lease has lapsed. */
  boolean take(String schemaVersion) {
    return Objects.requireNonNull(
        transactions.execute(
            _ -> {
              sql.sql(Fence.BOUND_IDLENESS).update();
              sql.sql("lock table server_lease in exclusive mode").update();
              return sql.sql(
                          "update server_lease set epoch = ?, schema_version = ?, renewed_at ="
                              + " clock_timestamp() where "
                              + LAPSED)
                      .params(epoch, schemaVersion)
                      .update()
                  > 0;
            }));
  }

  /** Returns false if another server has taken it. */
  boolean renew() {
    return setRenewal("clock_timestamp()");
  }

  void release() {
    setRenewal("null");
  }

  private boolean setRenewal(String value) {
    return sql.sql("update server_lease set renewed_at = " + value + " where epoch = ?")
            .param(epoch)
            .update()
        > 0;
  }
}
