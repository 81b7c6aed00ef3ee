package dev.heaplab.service.jobs.queue;

import dev.heaplab.service.jobs.run.JobRunner;

/**
 * A ticket that this instance has taken.
 *
 * @param failures how often in a row its holder has died, or has thrown an exception
 */
record Ticket(String id, int failures) {
  /** Whether its work is to be given up. */
  boolean hopeless() {
    return failures >= JobRunner.MAX_ATTEMPTS;
  }
}
