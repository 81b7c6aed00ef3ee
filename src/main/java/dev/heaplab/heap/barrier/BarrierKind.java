package dev.heaplab.heap.barrier;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.settings.Named;
import org.jspecify.annotations.Nullable;

/**
 * A barrier that a plan can offer. The constants are those that several plans share.
 *
 * @param type its one constructor takes the {@link HeapTables}
 * @param usesCards whether stores are recorded in the card table, and not in the grey queues
 * @param jvmFlag the switch with which a JVM asks for it, if any
 */
public record BarrierKind(
    String name, Class<? extends Barrier> type, boolean usesCards, @Nullable String jvmFlag)
    implements Named {

  public static final BarrierKind CARD = new BarrierKind("card", CardBarrier.class, true, null);
  public static final BarrierKind CONDITIONAL_CARD =
      new BarrierKind("conditional_card", ConditionalCardBarrier.class, true, "UseCondCardMark");
  public static final BarrierKind CELL_STATE =
      new BarrierKind("cell_state", CellStateBarrier.class, false, null);

  public Barrier create(HeapTables heap) {
    try {
      return type.getConstructor(HeapTables.class).newInstance(heap);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot create " + type.getName(), e);
    }
  }

  /** The barrier's records, as a collector that stops the world uses them. */
  public RememberedSet rememberedSet(HeapTables heap, NativeMemory memory, Participant collector) {
    return usesCards
        ? new RememberedCards(heap, memory, collector.counters())
        : new RememberedObjects(heap, memory, collector);
  }

  @Override
  public String toString() {
    return name;
  }
}
