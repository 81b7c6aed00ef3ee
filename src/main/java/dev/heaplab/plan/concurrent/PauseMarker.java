package dev.heaplab.plan.concurrent;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.RootSet;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;

/** Marking with the world stopped. The collector's pauses and the checker's both run this. */
final class PauseMarker {
  private static final int OBJECTS_BETWEEN_POLLS = 1 << 16;

  private final HeapTables heap;
  private final Participant self;
  private final RootSet roots;
  private final boolean usesCards;
  private final Marker marker;

  PauseMarker(HeapTables heap, Participant self, RootSet roots, BarrierKind barrier) {
    this.heap = heap;
    this.self = self;
    this.roots = roots;
    usesCards = barrier.usesCards();
    marker = new Marker(heap, self);
  }

  /** Nothing has been allocated above {@code top}. */
  void greyRoots(long top) {
    for (Roots group : roots.strong()) {
      group.forEach(group.isThreadRoots() ? word -> claimConservatively(word, top) : marker::claim);
    }
  }

  /** A thread's word may point anywhere: into an object, at free space, or outside the heap. */
  private void claimConservatively(int word, long top) {
    long address = Refs.address(word);
    if (address >= Refs.HEAP_START && address < top) {
      long block = heap.bot().blockStart(self.memory(), self.counters(), address);
      if (!Shapes.isFree(Header.loadShape(self.memory(), block))) {
        marker.claim(Refs.of(block));
      }
    }
  }

  private void cleanCards(long top) {
    if (usesCards) {
      new CardCleaner(heap, marker).clean(0, heap.cards().indexFrom(top));
    }
  }

  /** Scans one grey object, looking on the cards if none is queued. */
  int step(long top) {
    if (self.grey().stack().isEmpty()) {
      cleanCards(top);
    }
    return marker.scanNext();
  }

  /** No mutator can add to the roots or the cards now, so one round reaches the fixpoint. */
  void finish(long top, Runnable poll) {
    greyRoots(top);
    cleanCards(top);
    for (long scanned = 1; marker.scanNext() != Refs.NULL; scanned++) {
      if (scanned % OBJECTS_BETWEEN_POLLS == 0) {
        poll.run();
      }
    }
    self.grey().stack().clear();
  }
}
