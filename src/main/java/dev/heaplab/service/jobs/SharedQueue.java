package dev.heaplab.service.jobs;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.heaplab.service.storage.Outages;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Offers self-contained jobs to every instance on the database, through db-scheduler. A job's
 * ticket is removed only after the job has ended, and is offered again if its holder's heartbeat
 * stops.
 *
 * <p>Tickets are taken by priority, then by due time. A trial's due time is not a real time but its
 * turn, counted in milliseconds from the epoch: a new sweep's turns begin at the turn now being
 * served, so concurrent sweeps alternate (start-time fair queueing).
 */
@Component
final class SharedQueue implements SmartLifecycle {
  private static final TaskDescriptor<Void> TICKET = TaskDescriptor.of("job");
  private static final int INTERACTIVE = 90;
  private static final int BACKGROUND = 10;
  private static final int FETCHED_PER_WORKER = 8;
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  /** Later due times are real ones, of tickets that were handed back. */
  private static final Instant LAST_TURN = Instant.parse("2000-01-01T00:00:00Z");

  private final JdbcClient sql;
  private final JobStore store;
  private final JobRunner runner;
  private final WorkerPool pool;
  private final Map<JobKind, JobHandler> handlers;
  private final Scheduler scheduler;

  SharedQueue(
      DataSource database,
      JdbcClient sql,
      JobStore store,
      JobRunner runner,
      WorkerPool pool,
      List<JobHandler> handlers) {
    this.sql = sql;
    this.store = store;
    this.runner = runner;
    this.pool = pool;
    this.handlers =
        handlers.stream().collect(Collectors.toMap(JobHandler::kind, handler -> handler));
    this.scheduler =
        Scheduler.create(
                new TransactionAwareDataSourceProxy(database),
                Tasks.custom(TICKET)
                    .onFailure(new FailureHandler.OnFailureRetryLater<>(RETRY_DELAY))
                    .onDeadExecutionRevive()
                    .execute(
                        (ticket, context) ->
                            serve(ticket.getId(), context.getExecution().consecutiveFailures)))
            .threads(pool.workers())
            .executorService(servers(pool.workers()))
            .enablePriority()
            .pollingInterval(Duration.ofMillis(250))
            // Fetches more while some are still in hand, so that no worker idles between points.
            .pollUsingFetch(2, FETCHED_PER_WORKER)
            .heartbeatInterval(Duration.ofSeconds(1))
            .missedHeartbeatsLimit(6)
            .shutdownMaxWait(Duration.ofSeconds(5))
            .build();
  }

  /**
   * Each poll queues the due tickets anew and makes the earlier ones stale, so while every thread
   * is busy an unbounded queue would grow for ever. Dropping the oldest drops only stale ones.
   */
  static ThreadPoolExecutor servers(int threads) {
    return new ThreadPoolExecutor(
        threads,
        threads,
        0,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(threads * FETCHED_PER_WORKER),
        Thread.ofPlatform().name("db-scheduler-job-", 1).factory(),
        new ThreadPoolExecutor.DiscardOldestPolicy());
  }

  /** Joins the caller's transaction; call {@link #wake} after it commits. */
  void offer(String jobId) {
    scheduler.schedule(TICKET.instance(jobId).priority(INTERACTIVE).scheduledTo(Instant.now()));
  }

  /** Like {@link #offer}, for a sweep's trials in the order in which they should run. */
  void offerInTurns(List<String> trialIds) {
    Instant turn = firstDueTime(BACKGROUND).filter(LAST_TURN::isAfter).orElse(Instant.EPOCH);
    List<SchedulableInstance<?>> tickets = new ArrayList<>();
    for (String id : trialIds) {
      tickets.add(
          TICKET.instance(id).priority(BACKGROUND).scheduledTo(turn.plusMillis(tickets.size())));
    }
    scheduler.scheduleBatch(tickets);
  }

  /**
   * Drops the waiting tickets of a cancelled sweep at once, which db-scheduler does only singly.
   */
  void withdrawTrials(String sweepId) {
    sql.sql(
            "delete from scheduled_tasks where not picked and task_instance in"
                + " (select id from jobs where sweep_id = ? and status = 'cancelled')")
        .param(sweepId)
        .update();
  }

  void wake() {
    scheduler.triggerCheckForDueExecutions();
  }

  /**
   * Trials that are waiting for the pool can hold all of db-scheduler's threads. One then hands its
   * ticket back, or a run or check could not even get in line.
   */
  @Scheduled(fixedDelay = 250)
  void makeWayForInteractiveJobs() {
    Outages.skipDuring(
        () -> {
          if (pool.hasBackgroundWaiter() && isInteractiveTicketDue()) {
            pool.dismissBackgroundWaiter();
          }
        });
  }

  private boolean isInteractiveTicketDue() {
    return firstDueTime(INTERACTIVE).filter(Instant.now()::isAfter).isPresent();
  }

  private Optional<Instant> firstDueTime(int priority) {
    return sql.sql(
            "select execution_time from scheduled_tasks where priority = ? and not picked order by"
                + " execution_time limit 1")
        .param(priority)
        .query((row, _) -> row.getTimestamp(1).toInstant())
        .optional();
  }

  /** db-scheduler counts a ticket's {@code failures}: an exception here, or its holder's death. */
  private CompletionHandler<Void> serve(String jobId, int failures) {
    Job job = runner.patiently(() -> store.find(jobId)).orElse(null);
    if (job == null) {
      return new CompletionHandler.OnCompleteRemove<>();
    }
    JobHandler handler = Objects.requireNonNull(handlers.get(job.kind()));
    boolean hopeless = failures >= JobRunner.MAX_ATTEMPTS;
    if (hopeless && job.status().hasEnded()) {
      handler.giveUpEnding(job, JobRunner.givenUp());
    } else if (hopeless) {
      runner.end(job, JobRunner.givenUp());
      // Which starts the count afresh, for what follows the job's end.
      return SharedQueue::handBack;
    } else if (job.status().hasEnded() || run(job, handler)) {
      runner.patiently(
          () -> {
            handler.ended(job);
            return job;
          });
    } else {
      return SharedQueue::handBack;
    }
    return new CompletionHandler.OnCompleteRemove<>();
  }

  private boolean run(Job job, JobHandler handler) {
    return runner.run(
        job,
        runner.patiently(() -> handler.source(job)),
        definition -> handler.prepare(job, definition),
        () -> false);
  }

  private static void handBack(ExecutionComplete served, ExecutionOperations<Void> ticket) {
    ticket.reschedule(served, Instant.now().plus(RETRY_DELAY));
  }

  @Override
  public void start() {
    scheduler.start();
  }

  @Override
  public void stop() {
    scheduler.stop();
  }

  @Override
  public boolean isRunning() {
    return scheduler.getSchedulerState().isStarted()
        && !scheduler.getSchedulerState().isShuttingDown();
  }
}
