/**
 * The verifier and the census. They read the heap with the world stopped, change nothing in it, and
 * share no traversal with the collectors, so that a collector's mistake is not made twice.
 */
@NullMarked
package dev.heaplab.heap.verify;

import org.jspecify.annotations.NullMarked;
