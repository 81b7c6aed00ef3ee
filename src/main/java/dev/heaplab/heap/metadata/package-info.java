/**
 * What a collector keeps beside the objects: the card table, the block offset table, mark bits, and
 * each thread's queue of grey objects.
 *
 * <p>The tables only do arithmetic, and are handed the memory to work on. That is how the checker
 * runs them on a model.
 */
@NullMarked
package dev.heaplab.heap.metadata;

import org.jspecify.annotations.NullMarked;
