package dev.heaplab.service.jobs.queue;

import com.github.kagkarlsson.scheduler.ScheduledExecutionsFilter;
import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.jdbc.SqliteJdbcCustomization;
import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.FailureHandler;
import com.github.kagkarlsson.scheduler.task.Priority;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskDescriptor;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.store.TrialStore;
import dev.heaplab.service.storage.Database;
import dev.heaplab.service.storage.DatabaseWatch;
import dev.heaplab.service.storage.Fitness;
import dev.heaplab.service.storage.Outages;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The line of tickets, which db-scheduler shares among all instances on the database. Runs and
 * checks go before turns, and otherwise the oldest ticket goes first. A ticket is offered again if
 * its holder's heartbeat stops.
 */
@Component
final class SharedQueue implements SmartLifecycle {
  private static final TaskDescriptor<Void> SINGLE = TaskDescriptor.of("single");
  private static final TaskDescriptor<Void> TURN = TaskDescriptor.of("turn");
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  private final TrialStore trials;
  private final Parents parents;
  private final JobRunner runner;
  private final WorkerPool pool;
  private final Fitness fitness;
  private final DatabaseWatch watch;
  private final Scheduler scheduler;

  SharedQueue(
      DataSource connections,
      Database database,
      TrialStore trials,
      SingleJobs singleJobs,
      Turns turns,
      Parents parents,
      JobRunner runner,
      WorkerPool pool,
      Fitness fitness,
      DatabaseWatch watch) {
    this.trials = trials;
    this.parents = parents;
    this.runner = runner;
    this.pool = pool;
    this.fitness = fitness;
    this.watch = watch;
    SchedulerBuilder builder =
        Scheduler.create(
                new TransactionAwareDataSourceProxy(connections),
                task(SINGLE, singleJobs::serve),
                task(TURN, ticket -> turns.serve(ticket, this::offerTicket)))
            .tableName("tickets")
            // A task that is not known here is a later release's, and db-scheduler would delete it.
            .deleteUnresolvedAfter(ChronoUnit.MILLENNIA.getDuration())
            .threads(pool.workers())
            .enablePriority()
            .pollingInterval(Duration.ofMillis(100))
            // Takes a ticket as soon as a thread is free, and never one that has to wait for that.
            .pollUsingLockAndFetch(Math.nextDown(1f), 1)
            .heartbeatInterval(Duration.ofSeconds(1))
            .missedHeartbeatsLimit(6)
            .shutdownMaxWait(Duration.ofSeconds(5));
    scheduler =
        (database.isShared() ? builder : builder.jdbcCustomization(new LockingSqlite())).build();
  }

  /** Lock-and-fetch for SQLite, where a transaction locks the whole database as it begins. */
  private static final class LockingSqlite extends SqliteJdbcCustomization {
    @Override
    public boolean supportsGenericLockAndFetch() {
      return true;
    }

    @Override
    public String createGenericSelectForUpdateQuery(
        String table, int limit, String condition, boolean byPriority) {
      return createSelectDueQuery(table, limit, condition, byPriority);
    }
  }

  private Task<Void> task(TaskDescriptor<Void> descriptor, Predicate<Ticket> server) {
    return Tasks.custom(descriptor)
        .onFailure(new FailureHandler.OnFailureRetryLater<>(RETRY_DELAY))
        .onDeadExecution(this::reviveIfDead)
        .execute(
            (instance, context) ->
                serve(
                    new Ticket(instance.getId(), context.getExecution().consecutiveFailures),
                    server));
  }

  private CompletionHandler<Void> serve(Ticket ticket, Predicate<Ticket> server) {
    try {
      if (fitness.isFit() && server.test(ticket)) {
        return new CompletionHandler.OnCompleteRemove<>();
      }
    } catch (RuntimeException failure) {
      if (!Outages.isOutage(failure) && !runner.isClosing()) {
        throw failure;
      }
    }
    pauseWhileUnable();
    return (served, held) -> held.reschedule(served, Instant.now().plus(RETRY_DELAY));
  }

  /**
   * Heartbeats also stop when the database cannot take them, and the holder then keeps its work.
   */
  private void reviveIfDead(ExecutionComplete silent, ExecutionOperations<Void> ticket) {
    String id = silent.getExecution().getId();
    boolean isHere =
        scheduler.getCurrentlyExecuting().stream()
            .anyMatch(own -> own.getExecution().getId().equals(id));
    if (!isHere && watch.couldOthersWrite()) {
      ticket.reschedule(silent, Instant.now());
    }
  }

  /** Joins the caller's transaction. */
  void offer(String jobId) {
    offer(SINGLE.instance(jobId).priority(Priority.HIGH).scheduledTo(Instant.now()));
  }

  /** Joins the caller's transaction. */
  void offerTurn(String parentId) {
    offerTicket(Turns.newTicketId(parentId));
  }

  private void offerTicket(String id) {
    offer(turn(id));
  }

  private static SchedulableInstance<Void> turn(String ticketId) {
    return TURN.instance(ticketId).priority(Priority.LOW).scheduledTo(Instant.now());
  }

  private void offer(SchedulableInstance<Void> ticket) {
    scheduler.scheduleIfNotExists(ticket);
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            scheduler.triggerCheckForDueExecutions();
          }
        });
  }

  /** Ends a cancelled parent without waiting for a free worker. Its ticket would do so later. */
  void advanceSoon(String parentId) {
    Thread.startVirtualThread(
        () -> Outages.skipDuring(() -> parents.advance(parentId, () -> offerTurn(parentId))));
  }

  @Scheduled(fixedDelay = 250)
  void pauseWhileUnable() {
    if (fitness.isFit() && watch.isWritable()) {
      scheduler.resume();
    } else {
      scheduler.pause();
    }
  }

  /**
   * Trials that are waiting for the pool can hold all of db-scheduler's threads. One then hands its
   * ticket back, or a run or check could not even get in line.
   */
  @Scheduled(fixedDelay = 250)
  void makeWayForSingleJobs() {
    if (pool.hasBackgroundWaiter()) {
      Outages.skipDuring(
          () ->
              scheduler.fetchScheduledExecutionsForTask(
                  SINGLE.getTaskName(),
                  Void.class,
                  ScheduledExecutionsFilter.onlyResolved().withPicked(false).limit(1),
                  first -> {
                    if (first.getExecutionTime().isBefore(Instant.now())) {
                      pool.dismissBackgroundWaiter();
                    }
                  }));
    }
  }

  /** An instance that was taken for dead may claim a trial with a ticket that has since gone. */
  @Scheduled(fixedDelay = 10, initialDelay = 10, timeUnit = TimeUnit.SECONDS)
  void replaceLostTickets() {
    if (fitness.isFit() && watch.isWritable()) {
      Outages.skipDuring(
          () -> trials.holdingTickets().forEach(id -> scheduler.scheduleIfNotExists(turn(id))));
    }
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
