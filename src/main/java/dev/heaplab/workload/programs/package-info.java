/**
 * Small programs that allocate and store exactly as their twins in plain Java do, so that a real
 * JVM can check the result. Read each beside its twin, in the tests' {@code Workloads.java}.
 *
 * <p>They differ from plain Java in one way. A collection can move any object, so a local variable
 * that is live across an allocation is kept on a stack of roots, as a JVM keeps it in a frame.
 */
@NullMarked
package dev.heaplab.workload.programs;

import org.jspecify.annotations.NullMarked;
