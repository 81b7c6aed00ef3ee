/** Finds the weakest safe orderings of a barrier or a litmus program, and what they save. */
@NullMarked
package dev.heaplab.check.minimize;

import org.jspecify.annotations.NullMarked;
