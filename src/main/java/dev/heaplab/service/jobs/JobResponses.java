package dev.heaplab.service.jobs;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Wait;
import dev.heaplab.settings.Spelling;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Answers for the routes that all kinds of job have in common. */
@Component
public final class JobResponses implements AutoCloseable {

  /** Long enough that the answer to a cancellation usually shows it done. */
  private static final Wait CANCEL_WAIT = new Wait(Duration.ofSeconds(2));

  private final Jobs jobs;
  private final JobStore store;
  private final JobRunner runner;
  private final JobWaits waits;

  /** Keeps the reading of an answer off the thread that ended the job or the wait. */
  private final ThreadPoolExecutor answering =
      new ThreadPoolExecutor(
          8,
          8,
          2,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("heaplab-answer-", 1).factory());

  JobResponses(Jobs jobs, JobStore store, JobRunner runner, JobWaits waits) {
    this.jobs = jobs;
    this.store = store;
    this.runner = runner;
    this.waits = waits;
    answering.allowCoreThreadTimeOut(true);
  }

  /** The answer to a submission. */
  public CompletableFuture<ResponseEntity<ObjectNode>> submitted(
      JobKind kind, String id, Wait wait) {
    return after(kind, id, wait.limit())
        .thenApply(
            job ->
                ResponseEntity.status(job.status().hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                    .location(URI.create(kind.route() + "/" + id))
                    .body(view(job)));
  }

  public CompletableFuture<ObjectNode> get(JobKind kind, String id, Wait wait) {
    Job job = jobs.get(kind, id);
    return job.status().hasEnded() || wait.limit().isZero()
        ? CompletableFuture.completedFuture(view(job))
        : after(kind, id, wait.limit()).thenApply(this::view);
  }

  /** The answer to a cancellation. */
  public CompletableFuture<ObjectNode> cancelled(JobKind kind, String id) {
    return get(kind, id, CANCEL_WAIT);
  }

  public Page<ObjectNode> list(
      JobKind kind, @Nullable String status, @Nullable String heap, Paging paging) {
    if (heap != null && heap.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.badField(
          "heap", "is " + Spelling.show(heap) + ", but must be the name of a heap");
    }
    JobStatus wanted = status == null ? null : Spelling.constant("status", status, JobStatus.class);
    Page<Job> page = store.list(kind, wanted, heap, paging);
    // A job deleted meanwhile has no echo, and is left out.
    return new Page<>(
        page.items().stream()
            .flatMap(job -> store.echo(job.id()).map(echo -> view(job, echo)).stream())
            .toList(),
        page.next());
  }

  private CompletableFuture<Job> after(JobKind kind, String id, Duration limit) {
    return limit.isZero()
        ? CompletableFuture.completedFuture(jobs.get(kind, id))
        : waits.untilEnded(id, limit).thenApplyAsync(_ -> jobs.get(kind, id), answering);
  }

  private ObjectNode view(Job job) {
    return view(
        job,
        store
            .echo(job.id())
            .orElseThrow(() -> Refusal.notFound(Spelling.of(job.kind()), job.id())));
  }

  private ObjectNode view(Job job, ObjectNode echo) {
    ObjectNode view =
        Json.object()
            .put("id", job.id())
            .put("label", job.label())
            .put("status", Spelling.of(job.status()))
            .put("progress", progress(job));
    view.set("result", job.result());
    view.set("timing", job.timing());
    view.set("error", job.error());
    view.set("warnings", Json.tree(job.warnings()));
    view.setAll(echo);
    view.put("worker", job.worker());
    view.set("createdAt", Json.tree(job.createdAt()));
    view.set("startedAt", Json.tree(job.startedAt()));
    view.set("endedAt", Json.tree(job.endedAt()));
    return view;
  }

  private double progress(Job job) {
    if (job.kind() == JobKind.SWEEP && job.status() != JobStatus.SUCCEEDED) {
      return store.sweepProgress(job.id());
    }
    return runner.progress(job);
  }

  @Override
  public void close() {
    answering.shutdown();
  }
}
