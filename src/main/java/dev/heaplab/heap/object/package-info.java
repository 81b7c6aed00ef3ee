/**
 * The object model: headers, shapes, references, cell states and roots.
 *
 * <p>An <em>address</em> is a byte offset into the heap's memory. A <em>ref</em> is the compressed
 * form that slots and roots hold. A <em>block</em> is an object or a run of free space, and a space
 * is <em>parsable</em> when stepping from block to block by their sizes crosses all of it.
 */
@NullMarked
package dev.heaplab.heap.object;

import org.jspecify.annotations.NullMarked;
