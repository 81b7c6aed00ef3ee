/** The table of regions, and how mutators are given room in them. */
@NullMarked
package dev.heaplab.plan.g1.regions;

import org.jspecify.annotations.NullMarked;
