package dev.heaplab.plan.parallel.copying;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.barrier.RememberedSet;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;

/**
 * The objects that the {@code cell_state} barrier has greyed. The first worker visits them, and the
 * others steal from it. A task is a slot alone, so its holder is found again through the BOT.
 */
record GreyHolders(HeapParts parts, RememberedSet remembered, long top) implements OldRoots {
  @Override
  public void scan(ScavengeWorker worker, int index, int workers) {
    if (index == 0) {
      remembered.drain(
          top,
          (_, fromSlot, toSlot) -> {
            worker.visit(fromSlot, toSlot);
            worker.drainBetweenRoots();
          });
    }
  }

  /** Only noted for now, because a lookup could walk into another worker's PLAB. */
  @Override
  public void remember(Participant worker, long slot) {
    worker.cardLog().stack().push(Refs.of(slot));
  }

  @Override
  public void finish(Participant worker) {
    IntList words = worker.cardLog().stack();
    long holder = 0;
    long holderEnd = 0;
    for (int i = 0; i < words.size(); i++) {
      long word = Refs.address(words.get(i));
      if (word < holder || word >= holderEnd) {
        holder = parts.heap().bot().blockStart(parts.memory(), worker.counters(), word);
        holderEnd =
            holder + parts.heap().shapes().sizeBytes(Header.loadShape(parts.memory(), holder));
        remembered.add(holder, word);
      }
    }
    words.clear();
  }
}
