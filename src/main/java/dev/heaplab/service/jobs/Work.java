package dev.heaplab.service.jobs;

import java.time.Duration;
import java.util.function.Function;

/**
 * A job made ready to run.
 *
 * @param body does the work on the calling thread. Once its attempt is stopped it returns soon,
 *     with {@link JobStatus#CANCELLED} and the result so far.
 */
public record Work(Demand demand, Duration timeLimit, Function<Attempt, JobOutcome> body) {}
