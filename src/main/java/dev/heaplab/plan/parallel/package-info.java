/** HotSpot's Parallel collector. */
@NullMarked
package dev.heaplab.plan.parallel;

import org.jspecify.annotations.NullMarked;
