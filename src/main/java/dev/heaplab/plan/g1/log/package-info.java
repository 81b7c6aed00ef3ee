/** G1's dialect of HotSpot's log: the lines that it writes, and how to read them. */
@NullMarked
package dev.heaplab.plan.g1.log;

import org.jspecify.annotations.NullMarked;
