/** This instance's workers and off-heap memory, and the line in which jobs wait for them. */
@NullMarked
package dev.heaplab.service.jobs.pool;

import org.jspecify.annotations.NullMarked;
