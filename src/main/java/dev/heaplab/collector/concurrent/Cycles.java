package dev.heaplab.collector.concurrent;

import dev.heaplab.barrier.MarkingPhase;
import dev.heaplab.collector.Cause;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.Crew;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.Recorder;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Counters;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Ledger;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.heap.Shapes;
import dev.heaplab.heap.WeakRoots;
import dev.heaplab.memory.NativeMemory;

/** What happens in the pauses at the two ends of a cycle. */
final class Cycles {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  private final HeapParts parts;
  private final Heap heap;
  private final NativeMemory memory;
  private final SweptSpace space;
  private final Counters counters;
  private final Marker marker;
  private final CardCleaner cleaner;

  /** Set from the start of a cycle to its sweep, so that one given up leaves it set. */
  private boolean marksInDoubt;

  Cycles(HeapParts parts, SweptSpace space) {
    this.parts = parts;
    this.space = space;
    heap = parts.heap();
    memory = parts.memory();
    counters = parts.self().counters();
    marker = new Marker(heap, parts.self());
    cleaner = new CardCleaner(heap, marker);
  }

  /** The initial pause. It leaves the grey objects on the collector's own queue. */
  Recorder begin(CollectionKind wanted, Cause cause, Crew crew, Collector collector) {
    boolean full = wanted == CollectionKind.FULL || marksInDoubt;
    CollectionKind kind = full ? CollectionKind.FULL : CollectionKind.YOUNG;
    marksInDoubt = true;
    parts.gather(crew);
    crew.observer().beforeCollection(kind);
    Recorder recorder =
        new Recorder(kind, cause, parts.ledger(), collector.spaces(), crew.observer());
    if (full) {
      heap.marks().asBitmap(memory).clearCells(HeapLayout.START, space.highWater());
      heap.cards().fill(memory, 0, usedCards(), CardTable.CLEAN);
      parts.self().grey().stack().clear();
    }
    parts.setPhase(full ? MarkingPhase.FULL : MarkingPhase.YOUNG);
    greyRoots();
    recorder.endPhase("roots");
    recorder.endPause();
    return recorder;
  }

  long usedCards() {
    return heap.cards().indexFrom(space.highWater());
  }

  private void greyRoots() {
    for (Roots roots : parts.roots().strong()) {
      roots.forEach(roots.isThreadRoots() ? this::claimConservatively : marker::claim);
    }
  }

  /** A thread's word may point anywhere: into an object, at free space, or outside the heap. */
  private void claimConservatively(int word) {
    long address = Refs.address(word);
    if (address >= HeapLayout.START && address < space.highWater()) {
      long block = heap.bot().blockStart(memory, counters, address);
      if (!Shapes.isFree(Header.loadShape(memory, block))) {
        marker.claim(Refs.of(block));
      }
    }
  }

  /** Scans one grey object with the world stopped, looking on the cards if none is queued. */
  int step(Crew crew) {
    parts.gather(crew);
    if (parts.self().grey().stack().isEmpty()) {
      cleanCards();
    }
    return marker.scanNext();
  }

  private void cleanCards() {
    if (parts.barrierKind().usesCards()) {
      cleaner.clean(0, usedCards());
    }
  }

  /** The final pause. */
  void end(Recorder recorder, Crew crew, Collector collector) {
    recorder.endConcurrentPhase("mark");
    parts.gather(crew);
    // No mutator can add to the roots or the cards now, so one round reaches the fixpoint.
    greyRoots();
    cleanCards();
    for (long scanned = 1; marker.scanNext() != Refs.NULL; scanned++) {
      if (scanned % OBJECTS_BETWEEN_POLLS == 0) {
        crew.safepoints().checkAborted();
      }
    }
    parts.self().grey().stack().clear();
    parts.setPhase(MarkingPhase.IDLE);
    recorder.endPhase("fixpoint");
    crew.observer().afterMarking().ifPresent(recorder::setFloatingGarbageBytes);
    crew.mutators().forEach(mutator -> mutator.setBuffer(0, 0));
    sweep(recorder.kind() == CollectionKind.FULL);
    marksInDoubt = false;
    recorder.endPhase("sweep");
    recorder.finish(collector);
    crew.observer().afterCollection();
  }

  private void sweep(boolean full) {
    parts.roots().sweepWeak(new WeakRoots.Outcome(full, this::fate, _ -> true));
    long freeBefore = space.freeBytes();
    long oldBefore = space.oldBytes();
    Sweep sweep = space.sweep(full);
    counters.reclaimedBytes += space.freeBytes() - freeBefore;
    if (full) {
      counters.fullCollections++;
    } else {
      counters.youngCollections++;
      counters.promotedBytes += space.oldBytes() - oldBefore;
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
