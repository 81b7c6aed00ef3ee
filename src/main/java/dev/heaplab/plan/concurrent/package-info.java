/**
 * A non-moving mark-sweep collector with sticky mark bits, after JavaScriptCore's Riptide (Pizlo,
 * 2017) and the generational scheme of Demers et al. (POPL 1990).
 *
 * <ol>
 *   <li><b>Initial pause.</b> Turn the barrier's fence on and grey the roots. A young cycle keeps
 *       the mark bits, so marked means old, and starts from the remembered set too. A full cycle
 *       clears both.
 *   <li><b>Marking,</b> beside the mutators, which allocate white. Markers share grey objects, take
 *       those that the barrier greyed again, and clean dirty cards. The pacer holds back a mutator
 *       that allocates faster than they mark.
 *   <li><b>Final pause.</b> Rescan the roots and the barrier's records to a fixpoint, then sweep.
 * </ol>
 *
 * <p>Invariants: each reference from a marked black object to an unmarked one is recorded by the
 * barrier, or is about to be; the heap is parsable at all times; and between cycles every marked
 * object is black unless it is remembered.
 *
 * <p>Departures from Riptide: bump allocation with a block offset table in place of size classes,
 * an eager sweep, a single final pause, and pacing by work where Riptide uses time slices.
 */
@NullMarked
package dev.heaplab.plan.concurrent;

import org.jspecify.annotations.NullMarked;
