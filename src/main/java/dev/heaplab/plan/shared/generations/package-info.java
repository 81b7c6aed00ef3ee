/**
 * Eden, two survivors and an old space, as HotSpot's Serial and Parallel collectors have them. Each
 * generation has addresses for its maximum, and commits them from the bottom.
 *
 * <pre>
 * | old ... uncommitted | eden | survivor | survivor | uncommitted |
 * </pre>
 *
 * <p>Invariants: every slot of an old object that refers to a young one is remembered; young cells
 * are white; old cells are black unless they are remembered objects.
 */
@NullMarked
package dev.heaplab.plan.shared.generations;

import org.jspecify.annotations.NullMarked;
