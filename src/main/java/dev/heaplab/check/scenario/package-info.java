/** Runs the plans' scenarios on model memory, inside the checker's own copy of the engine. */
@NullMarked
package dev.heaplab.check.scenario;

import org.jspecify.annotations.NullMarked;
