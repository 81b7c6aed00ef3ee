/**
 * Races between the engine's own barrier, marker and allocator, on a heap of a few objects.
 *
 * <p>A scenario has three parts, and each runs production code. The set-up brings a heap to the
 * brink of a race on plain memory. The threads race on model memory, once for each execution. The
 * final pause then runs on plain memory again, and must leave every reachable object marked. No
 * class here describes the protocol, so a change to the engine is a change to what is checked.
 */
@NullMarked
package dev.heaplab.check.scenario;

import org.jspecify.annotations.NullMarked;
