/**
 * What a heap is made of, whatever collects it. Each of {@code memory}, {@code object}, {@code
 * stats}, {@code metadata}, {@code space}, {@code barrier} and {@code verify} depends only on those
 * before it.
 */
@NullMarked
package dev.heaplab.heap;

import org.jspecify.annotations.NullMarked;
