/**
 * One young collection of the Parallel collector. Each worker has its own stack of slots and its
 * own two promotion-local allocation buffers (PLABs). <em>Visiting</em> a slot that points into
 * young pushes it; popping it forwards the object, visits the copy's slots, and updates the slot.
 * Two workers may copy one object at once, and a compare-and-swap on its mark says whose copy
 * stays.
 */
@NullMarked
package dev.heaplab.plan.parallel.copying;

import org.jspecify.annotations.NullMarked;
