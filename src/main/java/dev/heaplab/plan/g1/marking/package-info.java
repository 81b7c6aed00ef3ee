/** Marking from a snapshot beside the mutators, and what remark and cleanup make of it. */
@NullMarked
package dev.heaplab.plan.g1.marking;

import org.jspecify.annotations.NullMarked;
