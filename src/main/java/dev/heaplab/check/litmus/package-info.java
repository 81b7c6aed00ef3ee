/** Straight-line programs that users write, and the final states that they can reach. */
@NullMarked
package dev.heaplab.check.litmus;

import org.jspecify.annotations.NullMarked;
