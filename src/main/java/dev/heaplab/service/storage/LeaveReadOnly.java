package dev.heaplab.service.storage;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** After a failover every connection leads to the former primary, so all are made anew. */
record LeaveReadOnly(HikariDataSource pool) implements SQLExceptionOverride {
  @java.lang.Override
  public Override adjudicate(SQLException failure) {
    if (Outages.isReadOnly(failure)) {
      pool.getHikariPoolMXBean().softEvictConnections();
    }
    return Override.CONTINUE_EVICT;
  }
}
