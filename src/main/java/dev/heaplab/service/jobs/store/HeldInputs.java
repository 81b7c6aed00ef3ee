package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Refusal;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * The inputs that unfinished jobs hold. A held input cannot be deleted, and its name cannot be
 * given to other bytes, so a job finds by name just what it was accepted with.
 */
@Repository
public class HeldInputs {
  private static final String HOLDS =
      " from job_inputs join jobs on jobs.id = job_id where " + JobStore.UNFINISHED;

  private final JdbcClient sql;

  HeldInputs(JdbcClient sql) {
    this.sql = sql;
  }

  /** In the transaction that stores the job. Refuses if an input has gone since it was read. */
  void hold(String jobId, Set<String> inputIds) {
    // The update locks the row, as a deletion does before it asks for a holder, so one of the two
    // sees the other. All take their locks in one order.
    for (String id : new TreeSet<>(inputIds)) {
      if (sql.sql("update inputs set bytes = bytes where id = ?").param(id).update() == 0) {
        throw Refusal.conflict(
            "An input that this job names was deleted while the job was being read; send it again");
      }
      sql.sql("insert into job_inputs values (?, ?)").params(jobId, id).update();
    }
  }

  /** The id of a job that holds the input. */
  public Optional<String> holderOf(String inputId) {
    return sql.sql("select job_id" + HOLDS + " and input_id = ? limit 1")
        .param(inputId)
        .query(String.class)
        .optional();
  }

  public Set<String> all() {
    return Set.copyOf(
        sql.sql("select input_id" + HOLDS).query((row, _) -> row.getString(1)).list());
  }
}
