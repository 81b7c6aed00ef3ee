/** What collectors are composed of: bump and swept spaces, and the buffers that mutators fill. */
@NullMarked
package dev.heaplab.heap.space;

import org.jspecify.annotations.NullMarked;
