package dev.heaplab.service.jobs.store;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.storage.Database;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The trials of parents: the line in which they wait, and the tickets that have claimed them. */
@Repository
public class TrialStore {
  private static final String IN_LINE = " from jobs where sweep_id = ? and place is not null";

  /** A search is about two thirds done after so many. */
  private static final double USUAL_TRIALS = 40;

  private final JdbcClient sql;
  private final String claim;

  TrialStore(JdbcClient sql, Database database) {
    this.sql = sql;
    // SQLite has one writer at a time, and so no rows to skip.
    claim =
        "update jobs set ticket = ?, place = null where id = (select id"
            + IN_LINE
            + " order by place limit 1"
            + (database.isShared() ? " for update skip locked" : "")
            + ") returning "
            + JobStore.COLUMNS;
  }

  /** Gives the first trial in line to a ticket, in the caller's transaction. */
  public Optional<Job> claim(String parentId, String ticket) {
    return sql.sql(claim)
        .params(ticket, parentId)
        .query((row, _) -> JobStore.toJob(row))
        .optional();
  }

  public boolean isAnyInLine(String parentId) {
    return exists(IN_LINE, parentId);
  }

  public boolean hasClaimedAny(String ticket) {
    return exists(" from jobs where ticket = ?", ticket);
  }

  /** The trial that a ticket has claimed and that has not ended. */
  public Optional<Job> heldBy(String ticket) {
    return sql.sql(
            "select "
                + JobStore.COLUMNS
                + "from jobs where ticket = ? and ended_at is null limit 1")
        .param(ticket)
        .query((row, _) -> JobStore.toJob(row))
        .optional();
  }

  /** Every ticket that holds a trial. */
  public List<String> holdingTickets() {
    return sql.sql(
            "select distinct ticket from jobs where ticket is not null and " + JobStore.UNFINISHED)
        .query((row, _) -> row.getString(1))
        .list();
  }

  public boolean isAnyUnfinished(String parentId) {
    return exists(" from jobs where sweep_id = ? and " + JobStore.UNFINISHED, parentId);
  }

  private boolean exists(String from, String value) {
    return sql.sql("select id" + from + " limit 1")
        .param(value)
        .query(String.class)
        .optional()
        .isPresent();
  }

  public int count(String parentId) {
    return sql.sql("select count(*) from jobs where sweep_id = ?")
        .param(parentId)
        .query(Integer.class)
        .single();
  }

  /**
   * Whether a parent that had so many trials has no others, and still wants more. If so, it stays
   * that way until the caller's transaction ends.
   */
  public boolean lockForMore(String parentId, int trials) {
    return sql.sql(
                    "update jobs set progress = progress where id = ? and not cancel_requested and "
                        + JobStore.UNFINISHED)
                .param(parentId)
                .update()
            > 0
        && count(parentId) == trials;
  }

  public double progress(String parentId) {
    return sql.sql(
            "select coalesce(avg(case when status = 'failed' then 1 else progress end), 0) from"
                + " jobs where sweep_id = ?")
        .param(parentId)
        .query(Double.class)
        .single();
  }

  /** For a parent whose number of trials is not known: it rises with each, ever more slowly. */
  public double openEndedProgress(String parentId) {
    long ended =
        sql.sql("select count(*) from jobs where sweep_id = ? and status = 'succeeded'")
            .param(parentId)
            .query(Long.class)
            .single();
    return 1 - Math.exp(-(double) ended / USUAL_TRIALS);
  }
}
