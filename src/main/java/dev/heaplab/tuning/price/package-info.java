/**
 * Prices a run's collections in the milliseconds of the machine that wrote a GC log.
 *
 * <p>A pause is taken to cost a fixed time, and a time for each byte of what its collector says it
 * depends on. The log gives the prices, and the run the bytes. No clock of this host is involved.
 */
@NullMarked
package dev.heaplab.tuning.price;

import org.jspecify.annotations.NullMarked;
