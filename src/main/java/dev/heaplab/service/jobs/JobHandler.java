package dev.heaplab.service.jobs;

import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Turns the stored definition of a self-contained job into work, on any instance. */
public interface JobHandler {
  JobKind kind();

  /** The job whose definition says what this one does. */
  default Job source(Job job) {
    return job;
  }

  /** Called while there is memory for the definition of its {@link #source}. */
  Work prepare(Job job, Supplier<ObjectNode> definition);

  /** Called at least once after the job has ended, even if this instance dies in between. */
  default void ended(Job job) {}

  /** Called in its place, once that has failed or been cut off too often. */
  default void giveUpEnding(Job job, JobOutcome failure) {}
}
