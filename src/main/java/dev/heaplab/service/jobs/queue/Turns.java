package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.jobs.store.TrialStore;
import dev.heaplab.service.storage.Ids;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Serves a parent's ticket: one turn at its trials. */
@Component
final class Turns {
  /** A turn starts no trial after this long, so a run waits for little more than one trial. */
  private static final long TURN_NANOS = Duration.ofMillis(100).toNanos();

  private final JobStore store;
  private final TrialStore trials;
  private final JobRunner runner;
  private final Parents parents;
  private final TransactionTemplate transactions;

  Turns(
      JobStore store,
      TrialStore trials,
      JobRunner runner,
      Parents parents,
      TransactionTemplate transactions) {
    this.store = store;
    this.trials = trials;
    this.runner = runner;
    this.parents = parents;
    this.transactions = transactions;
  }

  static String newTicketId(String parentId) {
    return parentId + ":" + Ids.next();
  }

  /**
   * Returns whether the ticket is done with.
   *
   * @param offerTurn puts a new ticket for the given parent in line, in the caller's transaction
   */
  boolean serve(Ticket ticket, Consumer<String> offerTurn) {
    String parentId = ticket.id().substring(0, ticket.id().indexOf(':'));
    Job parent = runner.patiently(() -> store.find(parentId)).orElse(null);
    if (parent == null || parent.status().hasEnded()) {
      return true;
    }
    Job trial = runner.patiently(() -> open(parentId, ticket.id(), offerTurn)).orElse(null);
    if (ticket.hopeless()) {
      if (trial != null) {
        runner.end(trial, JobRunner.givenUp());
      } else {
        parents.giveUp(parent);
      }
      // Handing the ticket back starts its count afresh, for what follows the trial's end.
      return trial == null;
    }
    long endNanos = System.nanoTime() + TURN_NANOS;
    while (trial != null) {
      if (!run(trial, parent)) {
        return false;
      }
      trial = runner.patiently(() -> next(parentId, ticket.id(), endNanos)).orElse(null);
    }
    parents.advance(parentId, offerTurn);
    return true;
  }

  /** A ticket is handed on with its first claim, and so only once, however often it is taken. */
  private Optional<Job> open(String parentId, String ticket, Consumer<String> offerTurn) {
    if (trials.hasClaimedAny(ticket)) {
      return trials.heldBy(ticket);
    }
    return inTransaction(
        () -> {
          Optional<Job> first = trials.claim(parentId, ticket);
          if (first.isPresent() && trials.isAnyInLine(parentId)) {
            offerTurn.accept(parentId);
          }
          return first;
        });
  }

  /** The ticket holds a trial already if the answer to a claim was lost. */
  private Optional<Job> next(String parentId, String ticket, long endNanos) {
    return trials
        .heldBy(ticket)
        .or(
            () ->
                System.nanoTime() - endNanos < 0
                    ? inTransaction(() -> trials.claim(parentId, ticket))
                    : Optional.empty());
  }

  private boolean run(Job trial, Job parent) {
    return runner.run(
        trial,
        parent,
        definition -> parents.handlerOf(parent).prepare(trial, definition),
        () -> false);
  }

  private Optional<Job> inTransaction(Supplier<Optional<Job>> action) {
    return Objects.requireNonNull(transactions.execute(_ -> action.get()));
  }
}
