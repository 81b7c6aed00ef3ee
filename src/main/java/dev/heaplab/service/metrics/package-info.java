/** What Prometheus sees: the heaps' counters, and the state of the service. */
@NullMarked
package dev.heaplab.service.metrics;

import org.jspecify.annotations.NullMarked;
