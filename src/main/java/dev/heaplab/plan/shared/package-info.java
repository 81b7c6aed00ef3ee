/**
 * What collectors have in common, as HotSpot's {@code gc/shared} and mmtk-core's policies do. A
 * plan is a composition of these parts.
 */
@NullMarked
package dev.heaplab.plan.shared;

import org.jspecify.annotations.NullMarked;
