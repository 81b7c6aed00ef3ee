package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.Labels;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.run.JobTransitions;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.jobs.store.Pins;
import dev.heaplab.service.storage.DiskBudget;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.node.ObjectNode;

/** What users do with jobs: submit, find, cancel and delete them. */
@Service
public final class Jobs {
  private final JobStore store;
  private final JobTransitions transitions;
  private final JobRunner runner;
  private final SharedQueue queue;
  private final DiskBudget disk;
  private final TransactionTemplate transactions;
  private final Pins pins;
  private final int maxQueueLength;

  Jobs(
      JobStore store,
      JobTransitions transitions,
      JobRunner runner,
      SharedQueue queue,
      DiskBudget disk,
      Pins pins,
      TransactionTemplate transactions,
      Settings settings) {
    this.store = store;
    this.transitions = transitions;
    this.runner = runner;
    this.queue = queue;
    this.disk = disk;
    this.pins = pins;
    this.transactions = transactions;
    this.maxQueueLength = settings.limits().queueLength();
  }

  /** Stores a job and gives its id. A named heap must then be told to look for it. */
  public String submit(NewJob job) {
    String id = Ids.next();
    store(
        List.of(JobStore.Row.of(id, job)), job.heapId() == null ? () -> queue.offer(id) : () -> {});
    return id;
  }

  /** Stores a parent with its first trials, or nothing. The trials start in the map's order. */
  public void submit(String id, NewJob parent, SequencedMap<String, NewJob> trialsById) {
    List<JobStore.Row> rows = new ArrayList<>(List.of(JobStore.Row.of(id, parent)));
    rows.addAll(JobStore.Row.ofTrials(id, trialsById));
    store(rows, () -> queue.offerTurn(id));
  }

  private void store(List<JobStore.Row> rows, Runnable enqueue) {
    try (DiskBudget.Reservation _ =
        disk.reserve(rows.stream().mapToLong(JobStore.Row::bytes).sum())) {
      transactions.executeWithoutResult(
          _ -> {
            if (store.queueLength() >= maxQueueLength) {
              throw new Refusal(
                  HttpStatus.TOO_MANY_REQUESTS,
                  "The queue is full with "
                      + maxQueueLength
                      + " jobs (heaplab.limits.queue-length); try again later or cancel some");
            }
            store.insert(rows);
            enqueue.run();
          });
    }
  }

  public Job get(JobKind kind, String id) {
    return store
        .find(id)
        .filter(job -> job.kind() == kind)
        .orElseThrow(() -> Refusal.notFound(Spelling.of(kind), id));
  }

  public void change(JobKind kind, String id, ObjectNode change) {
    get(kind, id);
    if (Labels.isChangedBy(change)) {
      store.relabel(id, Labels.takeFrom(change));
    }
  }

  /** Cancelling twice is harmless; a job that ended in another way is a conflict. */
  public void cancel(JobKind kind, String id) {
    JobStatus status = get(kind, id).status();
    if (status.hasEnded() && status != JobStatus.CANCELLED) {
      throw Refusal.conflict(
          "The "
              + Spelling.of(kind)
              + " has already "
              + Spelling.of(status)
              + ", so there is nothing to cancel");
    }
    disk.makeRoomToDelete();
    transactions.executeWithoutResult(
        _ -> {
          cancel(JobTransitions.Scope.JOB, id);
          if (kind.hasTrials()) {
            cancel(JobTransitions.Scope.TRIALS_OF_PARENT, id);
          }
        });
    if (kind.hasTrials()) {
      queue.advanceSoon(id);
    }
  }

  public void cancel(JobTransitions.Scope scope, String id) {
    transitions.cancel(scope, id).forEach(runner::cancel);
  }

  public void delete(JobKind kind, String id) {
    JobStatus status = get(kind, id).status();
    if (!status.hasEnded()) {
      throw Refusal.conflict(
          "The %s is %s; cancel it first with POST %s/%s/cancel"
              .formatted(Spelling.of(kind), Spelling.of(status), kind.route(), id));
    }
    disk.makeRoomToDelete();
    pins.onceUnpinned(id, () -> store.delete(id));
  }
}
