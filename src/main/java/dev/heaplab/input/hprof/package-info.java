/** HPROF heap dumps, as {@code jcmd GC.heap_dump} writes them. */
@NullMarked
package dev.heaplab.input.hprof;

import org.jspecify.annotations.NullMarked;
