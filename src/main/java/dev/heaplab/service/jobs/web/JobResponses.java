package dev.heaplab.service.jobs.web;

import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.api.Wait;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.run.JobWaits;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.jobs.store.Pins;
import dev.heaplab.service.jobs.store.TrialStore;
import dev.heaplab.settings.Spelling;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Answers for the routes that all kinds of job have in common. */
@Component
public final class JobResponses implements AutoCloseable {

  /** Long enough that the answer to a cancellation usually shows it done. */
  private static final Wait CANCEL_WAIT = new Wait(Duration.ofSeconds(2));

  private final Jobs jobs;
  private final JobStore store;
  private final TrialStore trials;
  private final JobRunner runner;
  private final JobWaits waits;
  private final Documents documents;
  private final Pins pins;
  private final JavaHeap heap;

  /** Keeps the reading of an answer off the thread that ended the job or the wait. */
  private final ThreadPoolExecutor answering =
      new ThreadPoolExecutor(
          8,
          8,
          2,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("heaplab-answer-", 1).factory());

  JobResponses(
      Jobs jobs,
      JobStore store,
      TrialStore trials,
      JobRunner runner,
      JobWaits waits,
      Documents documents,
      Pins pins,
      JavaHeap heap) {
    this.pins = pins;
    this.documents = documents;
    this.heap = heap;
    this.jobs = jobs;
    this.store = store;
    this.trials = trials;
    this.runner = runner;
    this.waits = waits;
    answering.allowCoreThreadTimeOut(true);
  }

  /** The answer to a submission. */
  public CompletableFuture<ResponseEntity<JobView>> submitted(JobKind kind, String id, Wait wait) {
    return after(kind, id, wait.limit())
        .thenApply(
            job ->
                ResponseEntity.status(job.status().hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                    .location(URI.create(kind.route() + "/" + id))
                    .body(view(job)));
  }

  public CompletableFuture<JobView> get(JobKind kind, String id, Wait wait) {
    Job job = jobs.get(kind, id);
    return job.status().hasEnded() || wait.limit().isZero()
        ? CompletableFuture.completedFuture(view(job))
        : after(kind, id, wait.limit()).thenApply(this::view);
  }

  /** The answer to a cancellation. */
  public CompletableFuture<JobView> cancelled(JobKind kind, String id) {
    return get(kind, id, CANCEL_WAIT);
  }

  public Streamed list(
      JobKind kind, @Nullable String status, @Nullable String heapName, Paging paging) {
    if (heapName != null && heapName.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.badField(
          "heap", "is " + Spelling.show(heapName) + ", but must be the name of a heap");
    }
    JobStatus wanted = status == null ? null : Spelling.constant("status", status, JobStatus.class);
    heap.holdForAnswer();
    Page<String> page = store.list(kind, wanted, heapName, paging);
    return Streamed.page(
        store
            .all(page.items())
            .filter(job -> wanted == null || job.status() == wanted)
            .flatMap(this::pinIfLong)
            .flatMap(this::viewUnlessDeleted),
        page.next());
  }

  /** A long job is fetched as it is sent. It may have gone before it was pinned. */
  private Stream<Job> pinIfLong(Job job) {
    return job.sizes().of(Part.ECHO) + job.sizes().result() == 0
        ? Stream.of(job)
        : pins.pin(job).flatMap(_ -> store.find(job.id()).stream());
  }

  private Stream<JobView> viewUnlessDeleted(Job job) {
    try {
      return Stream.of(view(job));
    } catch (Refusal _) {
      return Stream.empty();
    }
  }

  private CompletableFuture<Job> after(JobKind kind, String id, Duration limit) {
    return limit.isZero()
        ? CompletableFuture.completedFuture(jobs.get(kind, id))
        : waits.untilEnded(id, limit).thenApplyAsync(_ -> jobs.get(kind, id), answering);
  }

  private JobView view(Job job) {
    return new JobView(job, progress(job), documents);
  }

  private double progress(Job job) {
    if (job.kind().hasTrials() && job.status() != JobStatus.SUCCEEDED) {
      return job.kind() == JobKind.TUNING
          ? trials.openEndedProgress(job.id())
          : trials.progress(job.id());
    }
    return runner.progress(job);
  }

  @Override
  public void close() {
    answering.shutdown();
  }
}
