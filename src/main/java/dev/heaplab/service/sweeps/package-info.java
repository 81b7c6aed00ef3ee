/**
 * Sweeps. A <em>point</em> is one combination of the varied values, and a <em>trial</em> is one
 * repeat of a point: a self-contained job that any instance may run. Whichever instance ends the
 * last trial ranks the points and ends the sweep.
 */
@NullMarked
package dev.heaplab.service.sweeps;

import org.jspecify.annotations.NullMarked;
