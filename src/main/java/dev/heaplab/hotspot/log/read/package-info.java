/**
 * Reads HotSpot's unified log, a line at a time and in constant memory. What all collectors write
 * alike is read here; the rest is each collector's {@link dev.heaplab.hotspot.log.read.Dialect}.
 *
 * <p>A line is told by its message alone, since tags are a decorator that users turn off.
 */
@NullMarked
package dev.heaplab.hotspot.log.read;

import org.jspecify.annotations.NullMarked;
