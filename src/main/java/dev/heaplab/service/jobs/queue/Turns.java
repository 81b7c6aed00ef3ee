package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.Trial;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.jobs.store.TrialStore;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.service.storage.Outages;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.node.ObjectNode;

/** Serves a parent's ticket: one turn at its trials. */
@Component
final class Turns {
  /** A turn starts no trial after this long, so a run waits for little more than one trial. */
  private static final long TURN_NANOS = Duration.ofMillis(100).toNanos();

  private static final int MOST_TRIALS = 100;
  private static final int RECENT_PARENTS = 64;

  /** By parent, how many of its trials this instance expects to run in half a turn. */
  private final ConcurrentLruCache<String, AtomicInteger> batchSizes =
      new ConcurrentLruCache<>(RECENT_PARENTS, _ -> new AtomicInteger(1));

  private final Set<Turn> underWay = ConcurrentHashMap.newKeySet();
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
   * @param offer puts a new ticket with the given id in line, in the caller's transaction
   */
  boolean serve(Ticket ticket, Consumer<String> offer) {
    String parentId = ticket.id().substring(0, ticket.id().indexOf(':'));
    Job parent = runner.patiently(() -> store.find(parentId)).orElse(null);
    if (parent == null || parent.status().hasEnded()) {
      return true;
    }
    Runnable offerTurn = () -> offer.accept(newTicketId(parentId));
    List<Trial> batch = runner.patiently(() -> open(parentId, ticket.id(), offerTurn));
    if (ticket.hopeless()) {
      if (batch.isEmpty()) {
        parents.giveUp(parent);
      } else {
        runner.end(batch.getFirst().job(), JobRunner.givenUp());
      }
      // Handing the ticket back starts its count afresh, for what follows that trial.
      return batch.isEmpty();
    }
    if (!batch.isEmpty() && !new Turn(ticket, parent, batch, offer).take()) {
      return false;
    }
    parents.advance(parentId, offerTurn);
    return true;
  }

  /** A ticket is handed on with its claim, and so only once, however often it is taken. */
  private List<Trial> open(String parentId, String ticket, Runnable offerTurn) {
    if (!trials.hasClaimedAny(ticket)) {
      transactions.executeWithoutResult(
          _ -> {
            if (trials.claim(parentId, ticket, batchSizes.get(parentId).get())
                && trials.isAnyInLine(parentId)) {
              offerTurn.run();
            }
          });
    }
    return trials.heldBy(ticket);
  }

  /**
   * A trial that proves long must hold up neither the results before it nor the trials after it.
   */
  @Scheduled(fixedDelay = 100)
  void cutOverdueTurnsShort() {
    Outages.skipDuring(() -> underWay.stream().filter(Turn::isOverdue).forEach(Turn::settle));
  }

  /** One batch of trials. If they are short, they share one commit. */
  private final class Turn {
    private final long startNanos = System.nanoTime();
    private final Ticket ticket;
    private final Job parent;
    private final Consumer<String> offer;
    private final Deque<Trial> waiting;
    private final List<Runnable> unwritten = new ArrayList<>();

    Turn(Ticket ticket, Job parent, List<Trial> batch, Consumer<String> offer) {
      this.ticket = ticket;
      this.parent = parent;
      this.offer = offer;
      waiting = new ArrayDeque<>(batch);
    }

    /** Returns false if a trial has not ended, and is still the ticket's. */
    boolean take() {
      // After a failure each is recorded at once, so that the first unfinished one is the culprit.
      boolean brief = waiting.size() > 1 && ticket.failures() == 0;
      Trial trial = waiting.removeFirst();
      int ended = 0;
      underWay.add(this);
      try {
        for (; trial != null && run(trial, brief); trial = next()) {
          ended++;
        }
        long expected = ended * TURN_NANOS / 2 / Math.max(1, System.nanoTime() - startNanos);
        batchSizes.get(parent.id()).set(Math.clamp(expected, 1, MOST_TRIALS));
        runner.patiently(this::settle);
        return trial == null;
      } finally {
        underWay.remove(this);
      }
    }

    private boolean run(Trial trial, boolean brief) {
      Function<Supplier<ObjectNode>, Work> prepare =
          definition -> parents.handlerOf(parent).prepare(trial, definition);
      return brief
          ? runner.runBriefly(trial.job(), parent, prepare, this::writeLater)
          : runner.run(trial.job(), parent, prepare, () -> false);
    }

    boolean isOverdue() {
      return System.nanoTime() - startNanos > TURN_NANOS;
    }

    private synchronized @Nullable Trial next() {
      return isOverdue() ? null : waiting.pollFirst();
    }

    private synchronized void writeLater(Runnable write) {
      unwritten.add(write);
    }

    /** Writes the results so far, and moves the trials that have not begun to a new ticket. */
    synchronized Turn settle() {
      if (!unwritten.isEmpty() || !waiting.isEmpty()) {
        String rest = newTicketId(parent.id());
        transactions.executeWithoutResult(
            _ -> {
              trials.lockAgainstCancellation(parent.id());
              unwritten.forEach(Runnable::run);
              if (!waiting.isEmpty()
                  && trials.move(
                      waiting.stream().map(trial -> trial.job().id()).toList(),
                      ticket.id(),
                      rest)) {
                offer.accept(rest);
              }
            });
        unwritten.clear();
        waiting.clear();
      }
      return this;
    }
  }
}
