package dev.heaplab.barrier;

import dev.heaplab.heap.Heap;
import dev.heaplab.heap.Participant;
import dev.heaplab.memory.NativeMemory;

/** The barriers that a heap can have. */
public enum BarrierKind {
  CARD(CardBarrier.class),
  CONDITIONAL_CARD(ConditionalCardBarrier.class),
  CELL_STATE(CellStateBarrier.class);

  private final Class<? extends Barrier> type;

  BarrierKind(Class<? extends Barrier> type) {
    this.type = type;
  }

  /** Its one constructor takes the {@link Heap}. */
  public Class<? extends Barrier> type() {
    return type;
  }

  public Barrier create(Heap heap) {
    try {
      return type.getConstructor(Heap.class).newInstance(heap);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot create " + type.getName(), e);
    }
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
