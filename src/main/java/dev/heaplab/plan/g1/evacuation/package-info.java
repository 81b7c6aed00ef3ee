/**
 * The pauses that copy. Their order of roots, cards and copies decides what fits the survivor
 * regions, and so every later decision; it is HotSpot's exactly.
 */
@NullMarked
package dev.heaplab.plan.g1.evacuation;

import org.jspecify.annotations.NullMarked;
