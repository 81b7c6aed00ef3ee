/** HotSpot's unified GC log. Each plan says which lines it writes; this package spells them. */
@NullMarked
package dev.heaplab.hotspot.log.write;

import org.jspecify.annotations.NullMarked;
