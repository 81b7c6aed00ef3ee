package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.Trial;
import dev.heaplab.service.jobs.run.Work;
import java.util.SequencedMap;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/**
 * Says what one kind of parent's trials do, and what follows them. Both are asked on any instance,
 * while there is memory for the parent's definition.
 */
public interface TrialHandler {
  /** The parent's kind. */
  JobKind kind();

  Work prepare(Trial trial, Supplier<ObjectNode> parentDefinition);

  /**
   * Called once no trial is unfinished, and perhaps more than once; only one answer takes effect.
   * It must end a parent whose cancellation has been requested.
   */
  Step afterTrials(Job parent, Supplier<ObjectNode> definition);

  /** What a parent does next. */
  sealed interface Step {
    /** Another round of trials, by ids that are new, in the order in which they should start. */
    record More(SequencedMap<String, NewJob> trials) implements Step {}

    /** The parent's end. */
    record End(JobOutcome outcome) implements Step {}
  }
}
