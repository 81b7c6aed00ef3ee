package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.jobs.store.TrialStore;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Outages;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Takes a parent on once its trials have ended: to more trials, or to its own end. */
@Component
final class Parents {
  private final JobStore store;
  private final TrialStore trials;
  private final Documents documents;
  private final JobRunner runner;
  private final DiskBudget disk;
  private final TransactionTemplate transactions;
  private final Map<JobKind, TrialHandler> handlers;

  /** Keep two threads here from working out the same step, which can take long. */
  private final List<Lock> locks = Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

  Parents(
      JobStore store,
      TrialStore trials,
      Documents documents,
      JobRunner runner,
      DiskBudget disk,
      TransactionTemplate transactions,
      List<TrialHandler> handlers) {
    this.store = store;
    this.trials = trials;
    this.documents = documents;
    this.runner = runner;
    this.disk = disk;
    this.transactions = transactions;
    this.handlers =
        handlers.stream().collect(Collectors.toMap(TrialHandler::kind, handler -> handler));
  }

  TrialHandler handlerOf(Job parent) {
    return Objects.requireNonNull(handlers.get(parent.kind()));
  }

  /** Does nothing while a trial is unfinished. Any instance may call this, any number of times. */
  void advance(String id, Runnable offerTurn) {
    Lock lock = locks.get(Math.floorMod(id.hashCode(), locks.size()));
    while (!runner.patiently(() -> trials.isAnyUnfinished(id))) {
      lock.lock();
      try {
        if (runner.patiently(() -> step(id, offerTurn))) {
          return;
        }
      } finally {
        lock.unlock();
      }
    }
  }

  /** Returns false if the parent changed meanwhile, so that its handler must be asked again. */
  private boolean step(String id, Runnable offerTurn) {
    // Counted first, so that a round which another instance adds from here on is noticed.
    int ended = trials.count(id);
    Job parent = trials.isAnyUnfinished(id) ? null : store.find(id).orElse(null);
    if (parent == null || parent.status().hasEnded()) {
      return true;
    }
    try (Allowance.Share _ =
        documents
            .roomForDefinition(parent, runner::isClosing)
            .orElseThrow(CancellationException::new)) {
      return switch (handlerOf(parent).afterTrials(parent, () -> documents.definition(parent))) {
        case TrialHandler.Step.End(JobOutcome outcome) -> runner.end(parent, outcome);
        case TrialHandler.Step.More(SequencedMap<String, NewJob> more) -> {
          if (more.isEmpty() || parent.cancelRequested()) {
            throw new IllegalStateException("The job " + id + " would never end");
          }
          yield add(id, ended, JobStore.Row.ofTrials(id, more), offerTurn);
        }
      };
    } catch (RuntimeException | Error failure) {
      if (Outages.isOutage(failure) || runner.isClosing()) {
        throw failure;
      }
      // Whatever went wrong would go wrong again.
      return runner.end(parent, JobRunner.explain(parent, failure));
    }
  }

  private boolean add(String id, int ended, List<JobStore.Row> rows, Runnable offerTurn) {
    try (DiskBudget.Reservation _ =
        disk.reserve(rows.stream().mapToLong(JobStore.Row::bytes).sum())) {
      return Objects.requireNonNull(
          transactions.execute(
              _ -> {
                boolean wanted = trials.lockForMore(id, ended);
                if (wanted) {
                  store.insert(rows);
                  offerTurn.run();
                }
                return wanted;
              }));
    }
  }

  /** Ends a parent whose next step keeps taking its instance down. */
  void giveUp(Job parent) {
    if (!runner.patiently(() -> trials.isAnyUnfinished(parent.id()))) {
      runner.end(parent, JobRunner.givenUp());
    }
  }
}
