/**
 * What HotSpot chooses where its flags are silent: the kind of machine, the heap's sizes, the young
 * generation's, and the collector's threads.
 */
@NullMarked
package dev.heaplab.hotspot.ergonomics;

import org.jspecify.annotations.NullMarked;
