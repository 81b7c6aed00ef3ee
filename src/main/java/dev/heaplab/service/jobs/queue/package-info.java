/**
 * Accepts jobs, and shares those that need no named heap among all instances.
 *
 * <p>Work is offered as <em>tickets</em>, which are db-scheduler's executions. A run or a check has
 * one ticket, which is removed once the job has ended. A <em>parent</em>, such as a sweep, has its
 * work done by <em>trials</em>, and has one ticket waiting however many they are. Whoever takes it
 * claims a batch of trials, puts a new ticket at the back of the line, and runs the batch for one
 * <em>turn</em>. So parents alternate, every free worker finds work, and short trials share the
 * cost of a ticket and of a commit.
 */
@NullMarked
package dev.heaplab.service.jobs.queue;

import org.jspecify.annotations.NullMarked;
