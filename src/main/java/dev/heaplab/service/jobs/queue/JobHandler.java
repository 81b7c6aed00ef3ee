package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.run.Work;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Turns the stored definition of a run or a check into work, on any instance. */
public interface JobHandler {
  JobKind kind();

  /** Called while there is memory for the definition. */
  Work prepare(Job job, Supplier<ObjectNode> definition);
}
