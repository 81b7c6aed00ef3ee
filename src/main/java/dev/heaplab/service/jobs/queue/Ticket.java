package dev.heaplab.service.jobs.queue;

/**
 * A ticket that this instance has taken.
 *
 * @param hopeless whether its holders have died so often that its work is to be given up
 */
record Ticket(String id, boolean hopeless) {}
