/** What collectors are composed of: bump and swept spaces, and the buffers that mutators fill. */
@NullMarked
package dev.heaplab.space;

import org.jspecify.annotations.NullMarked;
