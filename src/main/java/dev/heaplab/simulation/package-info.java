/**
 * A configured heap, the interface that workloads use, and the two ways to run them.
 *
 * <p>{@link dev.heaplab.simulation.Simulation} is the entry point. The records that it returns are
 * named as the API's JSON is.
 */
@NullMarked
package dev.heaplab.simulation;

import org.jspecify.annotations.NullMarked;
