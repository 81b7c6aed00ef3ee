/**
 * Orders runs by one of their figures within bounds on others, and says whether the best can be
 * told from the next.
 */
@NullMarked
package dev.heaplab.tuning.ranking;

import org.jspecify.annotations.NullMarked;
