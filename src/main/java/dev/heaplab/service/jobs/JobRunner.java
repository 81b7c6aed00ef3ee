package dev.heaplab.service.jobs;

import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.InvalidSettingException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Takes a job through one attempt on the calling thread. */
@Component
public final class JobRunner {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);

  /** A job that keeps taking its instance down with it must not do so for ever. */
  static final int MAX_ATTEMPTS = 10;

  /** Once a definition is bound, its tree is garbage, and about this share of it stays. */
  private static final int BOUND_ONE_IN = 3;

  private final JobTransitions transitions;
  private final WorkerPool pool;
  private final Documents documents;
  private final Timer queueWait;
  private final int maxRecords;
  private final String instanceName;
  private final Map<String, Attempt> attempts = new ConcurrentHashMap<>();
  private volatile boolean closing;

  JobRunner(
      JobTransitions transitions,
      WorkerPool pool,
      Settings settings,
      MeterRegistry meters,
      Documents documents) {
    this.documents = documents;
    this.transitions = transitions;
    this.pool = pool;
    this.maxRecords = settings.limits().runRecords();
    this.instanceName =
        settings.instanceName().isBlank() ? hostAndProcess() : settings.instanceName();
    this.queueWait =
        Timer.builder("heaplab.queue.wait")
            .description("Time from a job's submission to its start")
            .serviceLevelObjectives(
                LongStream.of(5, 25, 100, 500, 2_500, 10_000, 60_000, 300_000, 1_800_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(meters);
  }

  private static String hostAndProcess() {
    return ManagementFactory.getRuntimeMXBean().getName();
  }

  /**
   * Returns whether the job has ended. If not, it should be offered again later.
   *
   * @param source the job whose definition {@code prepare} is given
   * @param abandoned cancels the job without the database, once it turns true
   */
  public boolean run(
      Job job,
      Job source,
      Function<Supplier<ObjectNode>, Work> prepare,
      BooleanSupplier abandoned) {
    Attempt attempt = new Attempt(maxRecords, abandoned);
    // After an outage the queue may take this instance for dead and offer a job that it still has.
    if (attempts.putIfAbsent(job.id(), attempt) != null) {
      return false;
    }
    try (Allowance.Share room =
        documents.roomForDefinition(source, () -> closing || attempt.isStopped()).orElse(null)) {
      return !closing
          && room != null
          && admitAndRun(
              job,
              () -> {
                Work work = prepare.apply(() -> documents.definition(source));
                room.keepOneIn(BOUND_ONE_IN);
                return work;
              },
              attempt);
    } catch (RuntimeException | Error failure) {
      // Whatever went wrong would go wrong again.
      return !Outages.isOutage(failure) && end(job, explain(job, failure));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      attempts.remove(job.id());
    }
  }

  private boolean admitAndRun(Job job, Supplier<Work> prepare, Attempt attempt)
      throws InterruptedException {
    if (job.cancelRequested()) {
      return end(job, JobOutcome.cancelled());
    }
    Work work = patiently(prepare);
    WorkerPool.Lease lease =
        pool.admit(work.demand(), job.kind() == JobKind.TRIAL, attempt::isStopped).orElse(null);
    if (lease == null) {
      return false;
    }
    JobOutcome outcome;
    Instant endedAt;
    try (lease) {
      attempt.started(
          patiently(() -> transitions.start(job, instanceName)).orElse(0), work.timeLimit());
      if (attempt.number() == 0) {
        return end(job, JobOutcome.cancelled());
      }
      queueWait.record(Duration.between(job.createdAt(), Instant.now()));
      outcome = perform(job, work, attempt);
      endedAt = Instant.now();
    }
    // Only now, so that whoever sees the job ended also finds its memory free.
    return record(job, work, attempt, outcome, endedAt);
  }

  static JobOutcome givenUp() {
    return JobOutcome.failed(
        "interrupted", "The job was cut off " + MAX_ATTEMPTS + " times, and was given up");
  }

  private JobOutcome perform(Job job, Work work, Attempt attempt) {
    if (attempt.number() > MAX_ATTEMPTS) {
      return givenUp();
    }
    try {
      JobOutcome outcome = work.body().apply(attempt);
      // A job that is stopped while it waits for memory is refused it.
      return attempt.isStopped() && outcome.status() == JobStatus.FAILED
          ? outcome.endedAs(JobOutcome.cancelled())
          : outcome;
    } catch (RuntimeException | Error failure) {
      // Its heap may have been deleted just before the work began.
      attempt.stopIfDue();
      return attempt.isStopped() ? JobOutcome.cancelled() : explain(job, failure);
    }
  }

  private boolean record(Job job, Work work, Attempt attempt, JobOutcome outcome, Instant endedAt) {
    Attempt.Stop stop = outcome.status() == JobStatus.CANCELLED ? attempt.stopReason() : null;
    if (stop == Attempt.Stop.SHUTDOWN && job.heapId() == null) {
      transitions.requeue(job.id(), attempt);
      return false;
    }
    JobOutcome ending =
        switch (stop) {
          case null -> outcome;
          case CANCELLED, SUPERSEDED -> outcome;
          case SHUTDOWN ->
              outcome.endedAs(
                  JobOutcome.failed("interrupted", "The service was stopped during this run"));
          case TIME_LIMIT ->
              outcome.endedAs(
                  JobOutcome.failed(
                      "time_limit",
                      "The job was stopped after "
                          + work.timeLimit().toMillis() / 1000.0
                          + " s; raise timeLimitSeconds"));
        };
    return patiently(() -> transitions.finish(job, attempt, ending, endedAt));
  }

  boolean end(Job job, JobOutcome outcome) {
    patiently(() -> transitions.end(job, outcome));
    return true;
  }

  /** A failure as the job's user sees it. */
  public static JobOutcome explain(Job job, Throwable failure) {
    if (Outages.isDiskFull(failure)) {
      return JobOutcome.failed("budget_spent", DiskBudget.diskFull().detail());
    }
    if (failure instanceof WorkspaceSpentException) {
      return JobOutcome.failed(WorkspaceSpentException.KIND, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof UnreadableInputException) {
      return JobOutcome.failed(UnreadableInputException.KIND, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof Refusal refusal && refusal.status() == HttpStatus.INSUFFICIENT_STORAGE) {
      return JobOutcome.failed("budget_spent", refusal.detail());
    }
    if (failure instanceof Refusal || failure instanceof InvalidSettingException) {
      return JobOutcome.failed("invalid_input", String.valueOf(failure.getMessage()));
    }
    LOG.error("Job {} failed", job.id(), failure);
    return JobOutcome.failed(
        "internal",
        failure instanceof OutOfMemoryError
            ? "HeapLab itself ran out of memory; give it a larger -Xmx or a smaller"
                + " heaplab.memory-budget"
            : "HeapLab failed; its log has the cause: " + failure);
  }

  /** Repeats an idempotent database action through an outage, unless the service is stopping. */
  public <T> T patiently(Supplier<T> action) {
    return Outages.outlast(() -> closing, action);
  }

  public boolean isClosing() {
    return closing;
  }

  /** Fresher than the stored progress, if the job is running here. */
  double progress(Job job) {
    Attempt attempt = attempts.get(job.id());
    return attempt == null ? job.progress() : Math.max(job.progress(), attempt.progress());
  }

  /** Stops the job if it is here. Other instances find out when they next report. */
  public void cancel(String jobId) {
    Attempt attempt = attempts.get(jobId);
    if (attempt != null) {
      attempt.stop(Attempt.Stop.CANCELLED);
    }
  }

  /** Apart from {@link #report}, which an outage can hold up. */
  @Scheduled(fixedDelay = 50)
  void stopOverdue() {
    attempts.values().forEach(Attempt::stopIfDue);
  }

  @Scheduled(fixedDelay = 500)
  void report() {
    Outages.skipDuring(
        () ->
            attempts.forEach(
                (id, attempt) -> {
                  if (attempt.number() > 0) {
                    transitions.report(id, attempt).ifPresent(attempt::stop);
                  }
                }));
  }

  @EventListener(ContextClosedEvent.class)
  void stopAll() {
    closing = true;
    attempts.values().forEach(attempt -> attempt.stop(Attempt.Stop.SHUTDOWN));
  }
}
