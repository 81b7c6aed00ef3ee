/**
 * Runs, sweeps and checks as durable jobs. This package has what a job is.
 *
 * <ol>
 *   <li>{@code queue} accepts a job, and offers it to whichever instance is free. A named heap
 *       takes its own jobs in order instead.
 *   <li>{@code run} takes it through an attempt, once {@code pool} has workers and memory for it.
 *   <li>{@code store} keeps it, and {@code web} shows it.
 * </ol>
 *
 * <p>The database is the only truth. A job may be started more than once, after a crash, but every
 * write names its attempt and only the latest attempt's writes take effect.
 */
@NullMarked
package dev.heaplab.service.jobs;

import org.jspecify.annotations.NullMarked;
