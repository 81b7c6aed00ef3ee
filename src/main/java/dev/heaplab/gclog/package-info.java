/** HotSpot's unified GC log. Each plan says which lines it writes; this package spells them. */
@NullMarked
package dev.heaplab.gclog;

import org.jspecify.annotations.NullMarked;
