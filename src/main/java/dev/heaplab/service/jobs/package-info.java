/**
 * Runs, sweeps and checks as durable jobs.
 *
 * <ol>
 *   <li>{@link dev.heaplab.service.jobs.Jobs} stores a job before it is acknowledged.
 *   <li>A named heap takes its own jobs in order. Any other job goes through the {@link
 *       dev.heaplab.service.jobs.SharedQueue}, to whichever instance is free.
 *   <li>{@link dev.heaplab.service.jobs.JobRunner} waits until the {@link
 *       dev.heaplab.service.jobs.WorkerPool} has workers and memory, starts a new attempt, and
 *       records its outcome.
 * </ol>
 *
 * <p>The database is the only truth. A job may be started more than once, after a crash or an
 * outage, but every write names its attempt and only the latest attempt's writes take effect.
 */
@NullMarked
package dev.heaplab.service.jobs;

import org.jspecify.annotations.NullMarked;
