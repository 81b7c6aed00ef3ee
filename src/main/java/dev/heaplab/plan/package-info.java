/**
 * What a collector must declare and do. A {@link dev.heaplab.plan.Plan} describes one kind of
 * collector, as in mmtk-core, and makes a {@link dev.heaplab.plan.Collector} for each heap. Each
 * plan has a package under this one, which nothing outside it refers to.
 *
 * <p>A collector owns no threads: it is called by mutators and markers, stops them through {@link
 * dev.heaplab.plan.Safepoints}, and reports to a {@link dev.heaplab.plan.CollectionObserver}.
 */
@NullMarked
package dev.heaplab.plan;

import org.jspecify.annotations.NullMarked;
