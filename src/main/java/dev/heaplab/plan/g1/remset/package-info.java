/**
 * Remembered sets: the cards that point into each group of regions, and the refinement that turns
 * logged cards into their entries.
 */
@NullMarked
package dev.heaplab.plan.g1.remset;

import org.jspecify.annotations.NullMarked;
