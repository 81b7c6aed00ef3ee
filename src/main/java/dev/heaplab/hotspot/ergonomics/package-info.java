/**
 * What HotSpot chooses where its flags are silent: the kind of machine, the heap's sizes, the young
 * generation's, and the collector's threads. JDK 17, 21 and 25 choose alike.
 */
@NullMarked
package dev.heaplab.hotspot.ergonomics;

import org.jspecify.annotations.NullMarked;
