/** Safepoints, and the two ways to run mutators and markers: in turns, or on real threads. */
@NullMarked
package dev.heaplab.runtime.schedule;

import org.jspecify.annotations.NullMarked;
