/**
 * What a heap is made of: headers and shapes, cell states, the card table, the block offset table,
 * mark bits, roots and counters.
 *
 * <p>An <em>address</em> is a byte offset into the heap's memory. A <em>ref</em> is the compressed
 * form that slots and roots hold. A <em>block</em> is an object or a run of free space, and a space
 * is <em>parsable</em> when stepping from block to block by their sizes crosses all of it.
 *
 * <p>The side tables only do arithmetic, and are handed the memory to work on. That is how the
 * checker runs them on a model.
 */
@NullMarked
package dev.heaplab.heap;

import org.jspecify.annotations.NullMarked;
