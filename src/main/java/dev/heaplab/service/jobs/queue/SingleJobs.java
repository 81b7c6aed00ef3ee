package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.store.JobStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Serves the ticket of a run or a check, whose id is the job's. */
@Component
final class SingleJobs {
  private final JobStore store;
  private final JobRunner runner;
  private final Map<JobKind, JobHandler> handlers;

  SingleJobs(JobStore store, JobRunner runner, List<JobHandler> handlers) {
    this.store = store;
    this.runner = runner;
    this.handlers =
        handlers.stream().collect(Collectors.toMap(JobHandler::kind, handler -> handler));
  }

  /** Returns whether the ticket is done with. */
  boolean serve(Ticket ticket) {
    Job job = runner.patiently(() -> store.find(ticket.id())).orElse(null);
    if (job == null || job.status().hasEnded()) {
      return true;
    }
    JobHandler handler = Objects.requireNonNull(handlers.get(job.kind()));
    return ticket.hopeless()
        ? runner.end(job, JobRunner.givenUp())
        : runner.run(job, job, definition -> handler.prepare(job, definition), () -> false);
  }
}
