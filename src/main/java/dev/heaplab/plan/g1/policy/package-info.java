/**
 * Which pause comes next, how large the heap and its young part are, and which old regions are
 * worth collecting.
 */
@NullMarked
package dev.heaplab.plan.g1.policy;

import org.jspecify.annotations.NullMarked;
