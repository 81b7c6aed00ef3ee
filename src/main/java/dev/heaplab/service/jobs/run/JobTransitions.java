package dev.heaplab.service.jobs.run;

import static dev.heaplab.service.jobs.store.JobStore.UNFINISHED;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.JsonSize;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.Draft;
import dev.heaplab.service.jobs.store.JobRecords;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.Spelling;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** Every change of a job's state. Each is conditional, so that repeating or racing it is safe. */
@Repository
public class JobTransitions {
  private static final String CURRENT_ATTEMPT =
      " where id = ? and attempt = ? and status = 'running'";

  private final JdbcClient sql;
  private final TransactionTemplate transactions;
  private final JobRecords records;
  private final JobWaits waits;
  private final Documents documents;
  private final DiskBudget disk;

  JobTransitions(
      JdbcClient sql,
      TransactionTemplate transactions,
      JobRecords records,
      JobWaits waits,
      Documents documents,
      DiskBudget disk) {
    this.documents = documents;
    this.disk = disk;
    this.sql = sql;
    this.transactions = transactions;
    this.records = records;
    this.waits = waits;
  }

  /**
   * An attempt that has begun.
   *
   * @param cutOffs how many earlier ones lost their instance
   */
  record Started(int number, int cutOffs) {}

  /** Marks a parent as running, if this is its first trial. */
  void startParent(String id) {
    sql.sql("update jobs set status = 'running', started_at = ? where id = ? and status = 'queued'")
        .params(System.currentTimeMillis(), id)
        .update();
  }

  /** Starts a new attempt, unless the job has ended or is to be cancelled. */
  Optional<Started> start(String id, String worker, Instant beganAt) {
    return inTransaction(
        () -> {
          Optional<Started> started =
              sql.sql(
                      "update jobs set status = 'running', attempt = attempt + 1, fraction_done ="
                          + " 0, cut_offs = cut_offs + case when status = 'running' then 1 else 0"
                          + " end, worker = ?, started_at = ? where id = ? and not cancel_requested"
                          + " and "
                          + UNFINISHED
                          + " returning attempt, cut_offs")
                  .params(worker, beganAt.toEpochMilli(), id)
                  .query((row, _) -> new Started(row.getInt(1), row.getInt(2)))
                  .optional();
          started.filter(attempt -> attempt.number() > 1).ifPresent(_ -> records.clear(id));
          return started;
        });
  }

  /** Saves an attempt's progress and records, and learns whether it should stop. */
  Optional<Attempt.Stop> report(String id, Attempt attempt) {
    Attempt.RecordBatch batch = affordableRecords(attempt);
    Optional<Boolean> cancelRequested =
        inTransaction(
            () -> {
              Optional<Boolean> current =
                  sql.sql(
                          "update jobs set fraction_done = ?"
                              + CURRENT_ATTEMPT
                              + " returning cancel_requested")
                      .params(attempt.progress(), id, attempt.number())
                      .query(Boolean.class)
                      .optional();
              current.ifPresent(_ -> records.save(id, batch.firstOrdinal(), batch.records()));
              return current;
            });
    if (cancelRequested.isEmpty()) {
      return Optional.of(Attempt.Stop.SUPERSEDED);
    }
    attempt.saved(batch);
    return cancelRequested.get() ? Optional.of(Attempt.Stop.CANCELLED) : Optional.empty();
  }

  /** The unsaved records, or none from now on if the disk has no room for them. */
  private Attempt.RecordBatch affordableRecords(Attempt attempt) {
    Attempt.RecordBatch batch = attempt.unsavedRecords();
    try {
      disk.reserve(batch.records().isEmpty() ? 0 : JsonSize.of(batch.records())).close();
      return batch;
    } catch (Refusal _) {
      attempt.dropUnsavedRecords();
      return attempt.unsavedRecords();
    }
  }

  /** Records an attempt's outcome, unless a later attempt has started. */
  boolean finish(Job job, Attempt attempt, JobOutcome outcome, Instant endedAt) {
    return withinDisk(
        job,
        outcome,
        Draft.of(outcome.result()),
        (affordable, result) -> {
          Attempt.RecordBatch batch = affordableRecords(attempt);
          List<String> warnings =
              Stream.concat(job.warnings().stream(), attempt.warnings().stream()).toList();
          return inTransaction(
              () -> {
                boolean current =
                    write(
                        job,
                        affordable,
                        result,
                        warnings,
                        attempt.progress(),
                        endedAt,
                        CURRENT_ATTEMPT,
                        job.id(),
                        attempt.number());
                if (current) {
                  records.save(job.id(), batch.firstOrdinal(), batch.records());
                }
                return current;
              });
        });
  }

  /** Records at one stroke a trial whose start was not recorded, unless it has ended. */
  boolean startAndFinish(
      Job job, String worker, Instant beganAt, JobOutcome outcome, Draft result, Instant endedAt) {
    return withinDisk(
        job,
        outcome,
        result,
        (affordable, kept) ->
            inTransaction(
                () ->
                    write(
                        job,
                        affordable,
                        kept,
                        job.warnings(),
                        job.progress(),
                        endedAt,
                        ", worker = ?, started_at = ? where id = ? and " + UNFINISHED,
                        worker,
                        beganAt.toEpochMilli(),
                        job.id())));
  }

  /** Ends a job that no attempt is working on, unless it has ended. */
  public boolean end(Job job, JobOutcome outcome) {
    return withinDisk(
        job,
        outcome,
        Draft.of(outcome.result()),
        (affordable, result) ->
            inTransaction(
                () ->
                    write(
                        job,
                        affordable,
                        result,
                        job.warnings(),
                        job.progress(),
                        Instant.now(),
                        " where id = ? and " + UNFINISHED,
                        job.id())));
  }

  /**
   * Ends a job with its outcome or, if the disk has no room for a long result, as a failure. A
   * database that cannot take even a short one is out of order, and the caller waits for it.
   */
  private boolean withinDisk(
      Job job, JobOutcome outcome, Draft result, BiPredicate<JobOutcome, Draft> ending) {
    boolean ended;
    try (DiskBudget.Reservation _ = disk.reserve(outcome.result() == null ? 0 : result.bytes())) {
      ended = ending.test(outcome, result);
    } catch (RuntimeException failure) {
      if (!(failure instanceof Refusal) && !(result.isLong() && Outages.isDiskFull(failure))) {
        throw failure;
      }
      disk.makeRoomToDelete();
      Refusal reason = failure instanceof Refusal refusal ? refusal : DiskBudget.diskFull();
      ended =
          ending.test(
              outcome.status() == JobStatus.CANCELLED
                  ? JobOutcome.cancelled()
                  : JobOutcome.failed(
                      "budget_spent", "The result could not be kept. " + reason.detail()),
              Draft.of(null));
    }
    waits.recheck(job.id());
    return ended;
  }

  /** {@code rest} ends the statement, and has the condition under which the job is changed. */
  private boolean write(
      Job job,
      JobOutcome outcome,
      Draft result,
      List<String> earlierWarnings,
      double progress,
      Instant endedAt,
      String rest,
      Object... values) {

    String timing = Json.write(outcome.timing());
    boolean written =
        sql.sql(
                    """
                    update jobs set status = ?, fraction_done = ?, ended_at = ?, result = ?, timing = ?,
                                    error = ?, warnings = ?, stored_bytes = stored_bytes + ?\
                    """
                        + rest)
                .params(
                    Spelling.of(outcome.status()),
                    outcome.status() == JobStatus.SUCCEEDED ? 1.0 : progress,
                    endedAt.toEpochMilli(),
                    result.inline(),
                    timing,
                    Json.write(outcome.error()),
                    Json.write(
                        Stream.concat(earlierWarnings.stream(), outcome.warnings().stream())
                            .distinct()
                            .toList()),
                    result.bytes() + timing.length())
                .params(values)
                .update()
            > 0;
    if (written) {
      documents.complete(job.id(), Part.RESULT, result);
    }
    return written;
  }

  /** Hands a job back, for another instance or for this one's next start. */
  boolean requeue(String id, Attempt attempt) {
    return sql.sql(
                "update jobs set status = 'queued', fraction_done = 0, worker = null, started_at ="
                    + " null"
                    + CURRENT_ATTEMPT)
            .params(id, attempt.number())
            .update()
        > 0;
  }

  /** Which jobs a cancellation applies to. */
  public enum Scope {
    JOB("id"),
    TRIALS_OF_PARENT("sweep_id"),
    JOBS_OF_HEAP("heap_id");

    private final String column;

    Scope(String column) {
      this.column = column;
    }
  }

  /** Ends the jobs that are queued, asks the running ones to stop, and gives the ids of both. */
  public List<String> cancel(Scope scope, String id) {
    String where = " where " + scope.column + " = :id and ";
    return inTransaction(
        () -> {
          List<String> ids =
              sql.sql(
                      "update jobs set cancel_requested = true"
                          + where
                          + UNFINISHED
                          + " returning id")
                  .param("id", id)
                  .query((row, _) -> row.getString(1))
                  .list();
          // A parent ends only after its trials, so that it has their results.
          sql.sql(
                  "update jobs set status = 'cancelled', place = null, ended_at = :now"
                      + where
                      + "status = 'queued' and kind not in (:parents)")
              .param("now", System.currentTimeMillis())
              .param("id", id)
              .param("parents", JobKind.names(JobKind::hasTrials))
              .update();
          return ids;
        });
  }

  private <T> T inTransaction(Supplier<T> action) {
    return Objects.requireNonNull(transactions.execute(_ -> action.get()));
  }
}
