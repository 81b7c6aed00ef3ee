/**
 * LLVM's atomic orderings, the sites at which the engine uses them, and off-heap memory.
 *
 * <p>Code that can race goes through {@link dev.heaplab.heap.memory.Memory} and names its {@link
 * dev.heaplab.heap.memory.Site}. The same code then runs on plain memory when one participant runs
 * at a time, on {@code VarHandle} modes with real threads, and on a model memory in the checker.
 */
@NullMarked
package dev.heaplab.heap.memory;

import org.jspecify.annotations.NullMarked;
