package dev.heaplab.service.jobs.run;

import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.input.UnreadableInputException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.Draft;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.service.storage.UnfitException;
import dev.heaplab.settings.InvalidSettingException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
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
  public static final int MAX_ATTEMPTS = 10;

  /** Once a definition is bound, its tree is garbage, and about this share of it stays. */
  private static final int BOUND_ONE_IN = 3;

  private static final JobTransitions.Started UNRECORDED = new JobTransitions.Started(0, 0);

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
    return run(new Order(job, source, prepare, abandoned, null));
  }

  /**
   * The same for a trial that is likely to be short. Its start is recorded only if it lasts. If
   * not, the write that ends it goes to {@code later}, who must see it done.
   */
  public boolean runBriefly(
      Job trial,
      Job parent,
      Function<Supplier<ObjectNode>, Work> prepare,
      Consumer<Runnable> later) {
    return run(new Order(trial, parent, prepare, () -> false, later));
  }

  private record Order(
      Job job,
      Job source,
      Function<Supplier<ObjectNode>, Work> prepare,
      BooleanSupplier abandoned,
      @Nullable Consumer<Runnable> later) {}

  private boolean run(Order order) {
    Job job = order.job();
    try {
      Result result = attempt(order, false);
      return (result == Result.CROWDED_OUT ? attempt(order, true) : result) == Result.ENDED;
    } catch (RuntimeException | Error failure) {
      // Whatever went wrong would go wrong again.
      return !Outages.isOutage(failure) && end(job, explain(job, failure));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private enum Result {
    ENDED,
    NOT_ENDED,
    /** It was refused memory that other jobs held, and may fit once it has the instance alone. */
    CROWDED_OUT;

    static Result of(boolean ended) {
      return ended ? ENDED : NOT_ENDED;
    }
  }

  private Result attempt(Order order, boolean alone) throws InterruptedException {
    Job job = order.job();
    if (job.cancelRequested()) {
      return Result.of(end(job, JobOutcome.cancelled()));
    }
    Attempt attempt = new Attempt(maxRecords, order.abandoned(), pool);
    // If only this instance was cut off, another takes it for dead, and offers a job that it has.
    if (attempts.putIfAbsent(job.id(), attempt) != null) {
      return Result.NOT_ENDED;
    }
    try (Allowance.Share room =
        documents
            .roomForDefinition(order.source(), () -> closing || attempt.isStopped())
            .orElse(null)) {
      if (closing || room == null) {
        return Result.NOT_ENDED;
      }
      Work work =
          patiently(() -> order.prepare().apply(() -> documents.definition(order.source())));
      room.keepOneIn(BOUND_ONE_IN);
      return admitAndRun(order, alone ? work.alone() : work, attempt);
    } finally {
      attempts.remove(job.id());
    }
  }

  private Result admitAndRun(Order order, Work work, Attempt attempt) throws InterruptedException {
    Job job = order.job();
    WorkerPool.Lease lease =
        pool.admit(work.demand(), job.kind() == JobKind.TRIAL, attempt::isStopped).orElse(null);
    if (lease == null) {
      return Result.NOT_ENDED;
    }
    JobOutcome outcome;
    Instant endedAt;
    try (lease) {
      JobTransitions.Started started =
          order.later() != null
              ? UNRECORDED
              : patiently(() -> start(job, order.source())).orElse(null);
      if (started == null) {
        return Result.of(end(job, JobOutcome.cancelled()));
      }
      attempt.begin(started.number(), work.timeLimit());
      queueWait.record(Duration.between(job.createdAt(), Instant.now()));
      outcome = started.cutOffs() >= MAX_ATTEMPTS ? givenUp() : perform(job, work, attempt);
      endedAt = Instant.now();
    } catch (UnfitException _) {
      requeue(job, attempt);
      return Result.NOT_ENDED;
    }
    if (outcome.status() == JobStatus.FAILED && attempt.wasCrowdedOut()) {
      requeue(job, attempt);
      return Result.CROWDED_OUT;
    }
    // Only now, so that whoever sees the job ended also finds its memory free.
    return Result.of(record(order, work, attempt, outcome, endedAt));
  }

  private Optional<JobTransitions.Started> start(Job job, Job source) {
    if (source.kind().hasTrials() && source.status() == JobStatus.QUEUED) {
      transitions.startParent(source.id());
    }
    return transitions.start(job.id(), instanceName, Instant.now());
  }

  private void requeue(Job job, Attempt attempt) {
    patiently(() -> transitions.requeue(job.id(), attempt));
  }

  public static JobOutcome givenUp() {
    return JobOutcome.failed(
        "interrupted", "The job was cut off " + MAX_ATTEMPTS + " times, and was given up");
  }

  private static JobOutcome perform(Job job, Work work, Attempt attempt) {
    try {
      JobOutcome outcome = work.body().apply(attempt);
      // A job that is stopped while it waits for memory is refused it.
      return attempt.isStopped() && outcome.status() == JobStatus.FAILED
          ? outcome.endedAs(JobOutcome.cancelled())
          : outcome;
    } catch (RuntimeException | Error failure) {
      // Its heap may have been deleted just before the work began.
      attempt.stopIfDue();
      if (attempt.isStopped()) {
        return JobOutcome.cancelled();
      }
      // A named heap's job has no other instance to go to.
      if (failure instanceof UnfitException && job.heapId() == null) {
        throw failure;
      }
      return explain(job, failure);
    } finally {
      attempt.workEnded();
    }
  }

  private boolean record(
      Order order, Work work, Attempt attempt, JobOutcome outcome, Instant endedAt) {
    Job job = order.job();
    Attempt.Stop stop = outcome.status() == JobStatus.CANCELLED ? attempt.stopReason() : null;
    if (stop == Attempt.Stop.SUPERSEDED) {
      return false;
    }
    if (stop == Attempt.Stop.SHUTDOWN && job.heapId() == null) {
      requeue(job, attempt);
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
    if (attempt.number() > 0) {
      return patiently(() -> transitions.finish(job, attempt, ending, endedAt));
    }
    Draft result = Draft.of(ending.result());
    Supplier<Boolean> write =
        () ->
            transitions.startAndFinish(
                job, instanceName, attempt.beganAt(), ending, result, endedAt);
    // A long result is not kept waiting, since nothing allows for its memory.
    if (result.isLong()) {
      patiently(write);
    } else {
      Objects.requireNonNull(order.later())
          .accept(
              () -> {
                // A job that has ended meanwhile keeps that end.
                boolean _ = write.get();
              });
    }
    return true;
  }

  public boolean end(Job job, JobOutcome outcome) {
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
  public double progress(Job job) {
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
    try {
      attempts.forEach(
          (id, attempt) -> {
            attempt.recordStart(
                () ->
                    transitions
                        .start(id, instanceName, attempt.beganAt())
                        .map(JobTransitions.Started::number));
            if (attempt.number() > 0) {
              transitions.report(id, attempt).ifPresent(attempt::stop);
            }
          });
    } catch (RuntimeException failure) {
      if (Outages.isUnfit(failure)) {
        attempts.values().forEach(attempt -> attempt.stop(Attempt.Stop.SUPERSEDED));
      } else if (!Outages.isOutage(failure)) {
        throw failure;
      }
    }
  }

  @EventListener(ContextClosedEvent.class)
  void stopAll() {
    closing = true;
    attempts.values().forEach(attempt -> attempt.stop(Attempt.Stop.SHUTDOWN));
  }
}
