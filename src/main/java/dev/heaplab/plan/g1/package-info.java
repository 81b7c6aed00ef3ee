/**
 * HotSpot's Garbage-First collector (Detlefs, Flood, Heller and Printezis, ISMM 2004), with the
 * policy of JDK 25 and one collecting thread.
 *
 * <p>The heap is cut into equal regions, each free, eden, survivor, old or part of a humongous
 * object.
 *
 * <ol>
 *   <li><b>An evacuating pause</b> ({@code EvacuatingPause}) copies what is live out of a
 *       collection set: all young regions, and in a mixed pause some old ones. It finds the
 *       references into them on logged cards and in remembered sets.
 *   <li><b>Marking</b> ({@code MarkingCycle}) begins in such a pause once old regions pass a
 *       threshold, and goes on beside the mutators. It finds all that was reachable at that moment
 *       (Yuasa, 1990). Whatever lies above a region's top at mark start, its TAMS, counts as live.
 *   <li><b>Remark and cleanup</b> ({@code Liveness}) free the regions with nothing live, choose the
 *       emptiest others as candidates for mixed pauses, and build their remembered sets.
 *   <li><b>A full collection</b> ({@code FullCompaction}) runs only when an allocation still fails.
 * </ol>
 *
 * <p>Invariants: each slot of an old object that refers into another, tracked region is on a logged
 * dirty card or in that region's remembered set; while marking, all that was reachable at the
 * snapshot is marked, or reachable from a grey or logged object; young cells are white, and old
 * ones black unless they wait for a marker.
 *
 * <p>The order in which a pause copies decides what fits the survivor regions and what is wasted,
 * and so every later decision. It is HotSpot's exactly.
 *
 * <p>Departures: root regions are scanned in the pause that starts marking, and scrubbing and
 * rebuilding happen in the pauses that end it; candidates are ranked by live bytes, and not by a
 * measured cost; a remembered set is a list of cards that never coarsens; the clock is modelled.
 */
@NullMarked
package dev.heaplab.plan.g1;

import org.jspecify.annotations.NullMarked;
