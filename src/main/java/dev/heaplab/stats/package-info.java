/** What is counted, and what each collection leaves on record. */
@NullMarked
package dev.heaplab.stats;

import org.jspecify.annotations.NullMarked;
