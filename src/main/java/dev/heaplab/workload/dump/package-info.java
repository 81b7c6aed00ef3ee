/** Loads a heap dump's object graph, and allocates and stores on it. */
@NullMarked
package dev.heaplab.workload.dump;

import org.jspecify.annotations.NullMarked;
