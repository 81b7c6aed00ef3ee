/** Workloads and collections as jobs, on a named heap or on one that is then thrown away. */
@NullMarked
package dev.heaplab.service.runs;

import org.jspecify.annotations.NullMarked;
