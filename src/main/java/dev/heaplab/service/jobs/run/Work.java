package dev.heaplab.service.jobs.run;

import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.pool.Demand;
import java.time.Duration;
import java.util.function.Function;

/**
 * A job made ready to run.
 *
 * @param body does the work on the calling thread. Once its attempt is stopped it returns soon,
 *     with {@link JobStatus#CANCELLED} and the result so far.
 */
public record Work(Demand demand, Duration timeLimit, Function<Attempt, JobOutcome> body) {
  /** The same work, with no other job beside it. */
  Work alone() {
    return new Work(new Demand(Demand.ALL_WORKERS, demand.bytes()), timeLimit, body);
  }
}
