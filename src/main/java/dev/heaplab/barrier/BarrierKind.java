package dev.heaplab.barrier;

import dev.heaplab.heap.Heap;
import dev.heaplab.heap.Participant;
import dev.heaplab.memory.NativeMemory;

/** The barriers that a heap can have. */
public enum BarrierKind {
  CARD,
  CONDITIONAL_CARD,
  CELL_STATE;

  public Barrier create(Heap heap) {
    return switch (this) {
      case CARD -> new CardBarrier(heap);
      case CONDITIONAL_CARD -> new ConditionalCardBarrier(heap);
      case CELL_STATE -> new CellStateBarrier(heap);
    };
  }

  /** Whether stores are recorded in the card table, and not in the mutators' grey queues. */
  public boolean usesCards() {
    return this != CELL_STATE;
  }

  /** The barrier's records, as a collector that stops the world uses them. */
  public RememberedSet rememberedSet(Heap heap, NativeMemory memory, Participant collector) {
    return usesCards()
        ? new RememberedCards(heap, memory, collector.counters())
        : new RememberedObjects(heap, memory, collector);
  }
}
