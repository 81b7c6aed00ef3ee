/**
 * What both collectors use. A collector owns no threads: it is called by mutators and markers,
 * stops them through {@link dev.heaplab.collector.Safepoints}, and reports to a {@link
 * dev.heaplab.collector.CollectionObserver}.
 */
@NullMarked
package dev.heaplab.collector;

import org.jspecify.annotations.NullMarked;
