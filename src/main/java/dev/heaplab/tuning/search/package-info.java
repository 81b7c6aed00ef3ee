/**
 * Searches a JVM's flags in simulation.
 *
 * <p>A {@link dev.heaplab.tuning.search.Search} is a pure function of the replays that are known.
 * Where it needs more it names them, and whoever runs it, on threads or on a service's workers,
 * asks again with their outcomes. Every setting is simulated from the very text that is given back,
 * so that advice is of the JVM that it starts.
 */
@NullMarked
package dev.heaplab.tuning.search;

import org.jspecify.annotations.NullMarked;
