/**
 * Compares a run with a real JVM's log. The run is surveyed as a log is, so that both sides are
 * measured alike, rounding and all.
 */
@NullMarked
package dev.heaplab.tuning.validation;

import org.jspecify.annotations.NullMarked;
