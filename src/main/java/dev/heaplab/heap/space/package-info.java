/** The spaces that objects lie in, bumped or swept, and the buffers that mutators fill. */
@NullMarked
package dev.heaplab.heap.space;

import org.jspecify.annotations.NullMarked;
