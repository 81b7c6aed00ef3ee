package dev.heaplab.collector;

import dev.heaplab.barrier.Barrier;
import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.barrier.MarkingPhase;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.Ledger;
import dev.heaplab.heap.Participant;
import dev.heaplab.heap.RootSet;
import dev.heaplab.memory.NativeMemory;
import java.util.List;

/**
 * What a collector is built on.
 *
 * @param barriers one for each way of running the heap, since a cycle can outlast a run
 * @param self the collector's own participant, for pauses. Between runs its queue holds every grey
 *     object.
 */
public record HeapParts(
    Heap heap,
    NativeMemory memory,
    BarrierKind barrierKind,
    List<Barrier> barriers,
    RootSet roots,
    Ledger ledger,
    Participant self) {

  /** An empty heap with clean cards in zeroed memory. */
  public static HeapParts of(
      Heap heap, NativeMemory memory, BarrierKind kind, List<Barrier> barriers) {
    heap.cards().fill(memory, 0, heap.layout().cardCount(), CardTable.CLEAN);
    Participant self = Participant.of(heap, memory, HeapLayout.MAILBOXES - 1);
    return new HeapParts(heap, memory, kind, barriers, new RootSet(), new Ledger(), self);
  }

  /** Called with the world stopped. */
  public void setPhase(MarkingPhase phase) {
    barriers.forEach(barrier -> barrier.setPhase(phase));
  }

  /** Takes over a crew's grey objects and counts, with the world stopped. */
  public void gather(Crew crew) {
    crew.mutators().forEach(mutator -> gather(mutator.participant));
    crew.markers().forEach(this::gather);
    ledger.absorb(self.counters());
  }

  private void gather(Participant participant) {
    participant.grey().moveTo(memory, self.grey());
    ledger.absorb(participant.counters());
  }
}
