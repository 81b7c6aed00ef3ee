/**
 * The three write barriers, and the remembered sets that they fill.
 *
 * <p>All three are incremental-update barriers: they record where a store went, so that the
 * collector looks there again. The record serves twice, for old-to-young references between
 * collections and for black-to-white ones during marking.
 */
@NullMarked
package dev.heaplab.heap.barrier;

import org.jspecify.annotations.NullMarked;
