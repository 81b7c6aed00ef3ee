package dev.heaplab.service.heaps;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.queue.Jobs;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.run.JobTransitions;
import dev.heaplab.service.jobs.store.JobStore;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Runs each named heap's jobs in the order in which they were stored. */
@Component
final class HeapJobs {
  private final Jobs jobs;
  private final JobStore store;
  private final JobTransitions transitions;
  private final JobRunner runner;
  private final HeapJobHandler handler;

  HeapJobs(
      Jobs jobs,
      JobStore store,
      JobTransitions transitions,
      JobRunner runner,
      HeapJobHandler handler) {
    this.jobs = jobs;
    this.store = store;
    this.transitions = transitions;
    this.runner = runner;
    this.handler = handler;
  }

  String submit(NamedHeap heap, NewJob job) {
    try {
      String id = jobs.submit(job);
      if (heap.isClosed()) {
        cancelAll(heap);
      }
      return id;
    } finally {
      // Even after a failure: a commit can take effect although its answer is lost.
      resume(heap);
    }
  }

  void resume(NamedHeap heap) {
    heap.runJobs(() -> drain(heap));
  }

  private void drain(NamedHeap heap) {
    while (!heap.isClosed() && !runner.isClosing()) {
      Job job = runner.patiently(() -> store.nextOn(heap.id())).orElse(null);
      if (job == null) {
        return;
      }
      runner.run(job, job, definition -> handler.prepare(definition.get(), heap), heap::isClosed);
      heap.touch();
    }
  }

  boolean hasJobs(NamedHeap heap) {
    return store.nextOn(heap.id()).isPresent();
  }

  void cancelAll(NamedHeap heap) {
    jobs.cancel(JobTransitions.Scope.JOBS_OF_HEAP, heap.id());
  }

  /** At start-up, ends the jobs that cannot go on now that every heap is empty. */
  void failInterrupted(Set<String> heapIds) {
    for (Job job : store.unfinished(JobKind.RUN)) {
      if (job.heapId() == null) {
        continue;
      }
      if (job.cancelRequested() || !heapIds.contains(job.heapId())) {
        transitions.end(job, JobOutcome.cancelled());
      } else if (job.status() == JobStatus.RUNNING) {
        transitions.end(
            job,
            JobOutcome.failed(
                "interrupted",
                "The service was stopped during this run, and the heap is empty now"));
      } else if (store.definition(job.id()).filter(handler::needsContents).isPresent()) {
        transitions.end(
            job,
            JobOutcome.failed(
                "interrupted", "This job needs the heap's contents, which a restart has lost"));
      }
    }
  }
}
