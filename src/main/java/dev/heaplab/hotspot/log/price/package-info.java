/** The terms in which a collector says what the length of its pauses depends on. */
@NullMarked
package dev.heaplab.hotspot.log.price;

import org.jspecify.annotations.NullMarked;
