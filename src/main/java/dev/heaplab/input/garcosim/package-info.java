/** The text traces of GarCoSim's TraceFileGen and TraceFileSim. */
@NullMarked
package dev.heaplab.input.garcosim;

import org.jspecify.annotations.NullMarked;
