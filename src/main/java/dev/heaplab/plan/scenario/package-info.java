/**
 * The props with which a plan stages races for the checker, on a heap of a few objects.
 *
 * <p>A scenario has three parts, and each runs production code. The set-up brings a heap to the
 * brink of a race on plain memory. The threads race on model memory, once for each execution. The
 * collector's next pause then runs on plain memory again, and must lose nothing. No class here
 * describes a protocol, so a change to the engine is a change to what is checked.
 */
@NullMarked
package dev.heaplab.plan.scenario;

import org.jspecify.annotations.NullMarked;
