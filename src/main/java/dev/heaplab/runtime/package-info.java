/**
 * A configured heap, and the {@link dev.heaplab.runtime.Mutator} through which workloads use it.
 * {@link dev.heaplab.runtime.Simulation} is the entry point.
 */
@NullMarked
package dev.heaplab.runtime;

import org.jspecify.annotations.NullMarked;
