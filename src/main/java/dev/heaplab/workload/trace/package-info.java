/** Replays a GarCoSim trace. */
@NullMarked
package dev.heaplab.workload.trace;

import org.jspecify.annotations.NullMarked;
