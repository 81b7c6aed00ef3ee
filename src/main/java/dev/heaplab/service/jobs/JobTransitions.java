package dev.heaplab.service.jobs;

import static dev.heaplab.service.jobs.JobStore.UNFINISHED;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.JsonSize;
import dev.heaplab.service.api.Refusal;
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

  /** Starts a new attempt and gives its number, unless the job has ended or is to be cancelled. */
  Optional<Integer> start(Job job, String worker) {
    long now = System.currentTimeMillis();
    String sweepId = job.sweepId();
    if (sweepId != null) {
      sql.sql(
              "update jobs set status = 'running', started_at = ? where id = ? and status ="
                  + " 'queued'")
          .params(now, sweepId)
          .update();
    }
    return inTransaction(
        () -> {
          Optional<Integer> attempt =
              sql.sql(
                      "update jobs set status = 'running', attempt = attempt + 1, progress = 0,"
                          + " worker = ?, started_at = ? where id = ? and not cancel_requested and "
                          + UNFINISHED
                          + " returning attempt")
                  .params(worker, now, job.id())
                  .query(Integer.class)
                  .optional();
          if (attempt.orElse(0) > 1) {
            records.clear(job.id());
          }
          return attempt;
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
                          "update jobs set progress = ?"
                              + CURRENT_ATTEMPT
                              + " returning cancel_requested")
                      .params(attempt.progress(), id, attempt.number())
                      .query(Boolean.class)
                      .optional();
              current.ifPresent(_ -> records.save(id, batch));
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
        (affordable, result) -> {
          Attempt.RecordBatch batch = affordableRecords(attempt);
          List<String> warnings =
              Stream.concat(job.warnings().stream(), attempt.warnings().stream()).toList();
          return inTransaction(
              () -> {
                boolean current =
                    write(
                        affordable,
                        result,
                        warnings,
                        attempt.progress(),
                        endedAt,
                        CURRENT_ATTEMPT,
                        job.id(),
                        attempt.number());
                if (current) {
                  documents.complete(job.id(), Part.RESULT, result);
                  records.save(job.id(), batch);
                }
                return current;
              });
        });
  }

  /** Ends a job that no attempt is working on, unless it has ended. */
  public boolean end(Job job, JobOutcome outcome) {
    return withinDisk(
        job,
        outcome,
        (affordable, result) ->
            inTransaction(
                () -> {
                  boolean ended =
                      write(
                          affordable,
                          result,
                          job.warnings(),
                          job.progress(),
                          Instant.now(),
                          " where id = ? and " + UNFINISHED,
                          job.id());
                  if (ended) {
                    documents.complete(job.id(), Part.RESULT, result);
                  }
                  return ended;
                }));
  }

  /** Ends a job with its outcome or, if the disk has no room for the result, as a failure. */
  private boolean withinDisk(Job job, JobOutcome outcome, BiPredicate<JobOutcome, Draft> ending) {
    Draft result = Draft.of(outcome.result());
    boolean ended;
    try (DiskBudget.Reservation _ = disk.reserve(outcome.result() == null ? 0 : result.bytes())) {
      ended = ending.test(outcome, result);
    } catch (RuntimeException failure) {
      if (!(failure instanceof Refusal) && !Outages.isDiskFull(failure)) {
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

  private boolean write(
      JobOutcome outcome,
      Draft result,
      List<String> earlierWarnings,
      double progress,
      Instant endedAt,
      String where,
      Object... values) {

    String timing = Json.write(outcome.timing());
    return sql.sql(
                """
                update jobs set status = ?, progress = ?, ended_at = ?, result = ?, timing = ?,
                                error = ?, warnings = ?, stored_bytes = stored_bytes + ?\
                """
                    + where)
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
  }

  /** Hands a job back, for another instance or for this one's next start. */
  void requeue(String id, Attempt attempt) {
    sql.sql(
            "update jobs set status = 'queued', progress = 0, worker = null, started_at = null"
                + CURRENT_ATTEMPT)
        .params(id, attempt.number())
        .update();
  }

  /** Which jobs a cancellation applies to. */
  public enum Scope {
    JOB("id"),
    TRIALS_OF_SWEEP("sweep_id"),
    JOBS_OF_HEAP("heap_id");

    private final String column;

    Scope(String column) {
      this.column = column;
    }
  }

  /** Ends the jobs that are queued, asks the running ones to stop, and gives the ids of both. */
  List<String> cancel(Scope scope, String id) {
    String where = " where " + scope.column + " = ? and ";
    return inTransaction(
        () -> {
          List<String> ids =
              sql.sql(
                      "update jobs set cancel_requested = true"
                          + where
                          + UNFINISHED
                          + " returning id")
                  .param(id)
                  .query((row, _) -> row.getString(1))
                  .list();
          // A sweep ends only after its trials, so that it has their results.
          sql.sql(
                  "update jobs set status = 'cancelled', ended_at = ?"
                      + where
                      + "status = 'queued' and kind <> 'sweep'")
              .params(System.currentTimeMillis(), id)
              .update();
          return ids;
        });
  }

  private <T> T inTransaction(Supplier<T> action) {
    return Objects.requireNonNull(transactions.execute(_ -> action.get()));
  }
}
