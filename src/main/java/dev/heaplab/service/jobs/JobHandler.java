package dev.heaplab.service.jobs;

import tools.jackson.databind.node.ObjectNode;

/** Turns the stored definition of a self-contained job into work, on any instance. */
public interface JobHandler {
  JobKind kind();

  Work prepare(Job job, ObjectNode definition);

  /** Called at least once after the job has ended, even if this instance dies in between. */
  default void ended(Job job) {}
}
