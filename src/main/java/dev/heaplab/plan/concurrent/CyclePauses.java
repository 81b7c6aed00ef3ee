package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.PROMOTED_BYTES;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.space.SweepPass;
import dev.heaplab.heap.space.SweptSpace;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.stats.Ledger;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.Crew;

/** What happens in the pauses at the two ends of a cycle. */
final class CyclePauses {

  private final HeapParts parts;
  private final HeapTables heap;
  private final NativeMemory memory;
  private final SweptSpace space;
  private final Counters counters;
  private final PauseMarker marker;

  /** The heap's total at the last sweep. */
  private long allocatedBytesSwept;

  /** Set from the start of a cycle to its sweep, so that one given up leaves it set. */
  private boolean marksInDoubt;

  CyclePauses(HeapParts parts, SweptSpace space) {
    this.parts = parts;
    this.space = space;
    heap = parts.heap();
    memory = parts.memory();
    counters = parts.self().counters();
    marker = new PauseMarker(heap, parts.self(), parts.roots(), parts.barrierKind());
  }

  /** The initial pause. It leaves the grey objects on the collector's own queue. */
  CollectionTimer begin(CollectionKind wanted, Cause cause, Crew crew, Collector collector) {
    boolean full = wanted == CollectionKind.FULL || marksInDoubt;
    CollectionKind kind = full ? CollectionKind.FULL : CollectionKind.YOUNG;
    marksInDoubt = true;
    crew.handOver(parts);
    crew.observer().reached(full ? Moment.BEFORE_FULL_MARKING : Moment.BEFORE_YOUNG_MARKING);
    CollectionTimer timer =
        new CollectionTimer(kind, cause, parts, collector.spaces(), crew.observer());
    if (full) {
      heap.marks().asBitmap(memory).clearCells(Refs.HEAP_START, space.highWater());
      heap.cards().fill(memory, 0, usedCards(), CardTable.CLEAN);
      parts.self().grey().stack().clear();
    }
    parts.setPhase(full ? MarkingPhase.FULL : MarkingPhase.YOUNG);
    marker.greyRoots(space.highWater());
    timer.endPhase("roots");
    timer.endPause();
    return timer;
  }

  long usedCards() {
    return heap.cards().indexFrom(space.highWater());
  }

  /** Scans one grey object with the world stopped. */
  int step(Crew crew) {
    crew.handOver(parts);
    return marker.step(space.highWater());
  }

  /** The final pause. */
  void end(CollectionTimer timer, Crew crew, Collector collector) {
    timer.endConcurrentPhase("mark");
    crew.handOver(parts);
    marker.finish(space.highWater(), crew.safepoints()::checkAborted);
    parts.setPhase(MarkingPhase.IDLE);
    timer.endPhase("fixpoint");
    crew.observer().reached(Moment.AFTER_MARKING).ifPresent(timer::setFloatingGarbageBytes);
    crew.mutators().forEach(mutator -> mutator.setBuffer(0, 0));
    sweep(timer.is(CollectionKind.FULL));
    marksInDoubt = false;
    timer.endPhase("sweep");
    timer.finish(collector);
    crew.observer().reached(Moment.AFTER_COLLECTION);
  }

  private void sweep(boolean full) {
    parts.roots().sweepWeak(new WeakRoots.Fates(full, this::fate, _ -> true));
    long allocatedBytes = parts.ledger().totals().get(ALLOCATED_BYTES);
    long oldBefore = space.oldBytes();
    SweepPass sweep = space.sweep(full);
    // From the objects' own sizes, since the free bytes also gain the unused ends of buffers.
    counters.add(
        RECLAIMED_BYTES, oldBefore + allocatedBytes - allocatedBytesSwept - space.oldBytes());
    allocatedBytesSwept = allocatedBytes;
    if (full) {
      counters.increment(FULL_COLLECTIONS);
    } else {
      counters.increment(YOUNG_COLLECTIONS);
      counters.add(PROMOTED_BYTES, space.oldBytes() - oldBefore);
    }
    Ledger ledger = parts.ledger();
    ledger.absorb(counters);
    // A young sweep does not visit the old objects, so their states are known from the counts.
    long counted = Math.min(sweep.oldObjects(), ledger.population(CellState.OLD_BLACK));
    long oldBlack = full ? sweep.oldBlackObjects() : counted;
    CellState.ALL.forEach(state -> ledger.setPopulation(state, 0));
    ledger.setPopulation(CellState.OLD_BLACK, oldBlack);
    ledger.setPopulation(CellState.NEW_BLACK, sweep.oldObjects() - oldBlack);
  }

  private int fate(int ref) {
    return heap.marks().isMarked(memory, Refs.address(ref)) ? ref : Refs.NULL;
  }

  /** Gives up the open cycle. Nothing is swept, and the next cycle is full. */
  void abandon() {
    parts.setPhase(MarkingPhase.IDLE);
    parts.self().grey().stack().clear();
  }
}
