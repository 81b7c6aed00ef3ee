/** Allocations, stores and collections spelled out one by one. */
@NullMarked
package dev.heaplab.workload.script;

import org.jspecify.annotations.NullMarked;
