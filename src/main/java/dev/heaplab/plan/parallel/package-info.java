/**
 * HotSpot's Parallel collector: Serial's spaces, with copying that several workers share (Flood,
 * Detlefs, Shavit and Zhang, 2001) and sizes that follow the time spent in pauses.
 *
 * <ol>
 *   <li><b>A young collection</b> ({@code copying}) goes depth first: statics, dirty cards stripe
 *       by stripe, then thread roots. With one worker that order is HotSpot's exactly.
 *   <li><b>A full collection</b> leaves a {@code DensePrefix} of old where it is, and slides the
 *       rest.
 *   <li><b>After each</b>, {@code AdaptiveSizing} moves eden, the survivors, old and the tenuring
 *       threshold, by the modelled clock.
 * </ol>
 *
 * <p>Departures: one thread compacts, which gives the layout that any number would; and a worker
 * steals a packet of tasks from a mailbox, and not one task from a deque.
 */
@NullMarked
package dev.heaplab.plan.parallel;

import org.jspecify.annotations.NullMarked;
