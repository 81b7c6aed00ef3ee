package dev.heaplab.service.jobs;

import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/**
 * A trial that a ticket has claimed.
 *
 * @param definition its own. A short one came with the claim, so that a turn of short trials does
 *     not wait for the database between them.
 */
public record Trial(Job job, Supplier<ObjectNode> definition) {}
