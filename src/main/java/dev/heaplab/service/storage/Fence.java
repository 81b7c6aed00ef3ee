package dev.heaplab.service.storage;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;

/**
 * Lets a transaction on PostgreSQL go ahead only if the schema is this release's and, on a server,
 * only if the lease is still its own.
 *
 * <p>The transaction keeps a share of the lease's table, which {@link Lease} locks to take the
 * lease. So a write commits before the next server has the lease, or finds that it is too late.
 */
final class Fence extends JdbcTransactionManager {
  private static final long serialVersionUID = 1;

  /** Or an instance that vanished in a transaction would keep its locks for hours. */
  static final String BOUND_IDLENESS = "set local idle_in_transaction_session_timeout = '20s'";

  private final transient Schema schema;
  private final transient Optional<ServerLock> lock;

  Fence(DataSource pool, Schema schema, Optional<ServerLock> lock) {
    super(pool);
    this.schema = schema;
    this.lock = lock;
  }

  @Override
  protected void prepareTransactionalConnection(
      Connection connection, TransactionDefinition definition) throws SQLException {
    // One round trip. The select has a snapshot of its own, taken once the lock is held.
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          BOUND_IDLENESS
              + "; lock table server_lease in row share mode; select epoch, schema_version, ("
              + schema.versionQuery()
              + ") from server_lease");
      statement.getMoreResults();
      statement.getMoreResults();
      try (ResultSet lease = statement.getResultSet()) {
        lease.next();
        if (lock.isPresent()) {
          lock.get().requireEpoch(lease.getString(1));
        }
        schema.requireKnown(lease.getString(2));
        schema.requireKnown(lease.getString(3));
      }
    }
  }
}
