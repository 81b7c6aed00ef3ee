package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.Trial;
import dev.heaplab.service.storage.Database;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.node.ObjectNode;

/** The trials of parents: the line in which they wait, and the tickets that have claimed them. */
@Repository
public class TrialStore {
  private static final String IN_LINE =
      " from jobs where sweep_id = ? and place is not null and ticket is null";

  /** A search is about two thirds done after so many. */
  private static final double USUAL_TRIALS = 40;

  private final JdbcClient sql;
  private final Documents documents;
  private final boolean hasRowLocks;

  TrialStore(JdbcClient sql, Documents documents, Database database) {
    this.sql = sql;
    this.documents = documents;
    // SQLite has one writer at a time.
    hasRowLocks = database.isShared();
  }

  /** Gives up to so many trials from the head of the line to a ticket, and tells if any. */
  public boolean claim(String parentId, String ticket, int most) {
    return sql.sql(
                "update jobs set ticket = ? where id in (select id"
                    + IN_LINE
                    + " order by place limit ?"
                    + (hasRowLocks ? " for update skip locked)" : ")"))
            .params(ticket, parentId, most)
            .update()
        > 0;
  }

  /** Gives some of one ticket's trials to another, and tells if it still had any of them. */
  public boolean move(List<String> ids, String from, String to) {
    return sql.sql("update jobs set ticket = :to where id in (:ids) and ticket = :from")
            .params(Map.of("ids", ids, "from", from, "to", to))
            .update()
        > 0;
  }

  /**
   * Comes first in a transaction that changes several trials. A cancellation also begins with the
   * parent, so the two cannot deadlock over them.
   */
  public void lockAgainstCancellation(String parentId) {
    if (hasRowLocks) {
      sql.sql("select id from jobs where id = ? for share").param(parentId).query().listOfRows();
    }
  }

  public boolean isAnyInLine(String parentId) {
    return exists(IN_LINE, parentId);
  }

  public boolean hasClaimedAny(String ticket) {
    return exists(" from jobs where ticket = ?", ticket);
  }

  /** The trials that a ticket has claimed and that have not ended, in order. */
  public List<Trial> heldBy(String ticket) {
    return sql.sql(
            "select definition, "
                + JobStore.COLUMNS
                + "from jobs where ticket = ? and ended_at is null order by place")
        .param(ticket)
        .query((row, _) -> toTrial(JobStore.toJob(row), row.getString("definition")))
        .list();
  }

  private Trial toTrial(Job job, String inline) {
    return new Trial(
        job,
        () ->
            job.sizes().definition() > 0
                ? documents.definition(job)
                : (ObjectNode) Json.read(inline));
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
                    "update jobs set status = status where id = ? and not cancel_requested and "
                        + JobStore.UNFINISHED)
                .param(parentId)
                .update()
            > 0
        && count(parentId) == trials;
  }

  public double progress(String parentId) {
    return sql.sql(
            "select coalesce(avg(case when status = 'failed' then 1 else fraction_done end), 0)"
                + " from jobs where sweep_id = ?")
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
