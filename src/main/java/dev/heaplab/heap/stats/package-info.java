/** What is counted, and what each collection leaves on record. */
@NullMarked
package dev.heaplab.heap.stats;

import org.jspecify.annotations.NullMarked;
