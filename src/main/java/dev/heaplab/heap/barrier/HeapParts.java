package dev.heaplab.heap.barrier;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.metadata.CommittedMemory;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.RootSet;
import dev.heaplab.heap.stats.Ledger;
import java.util.List;

/**
 * What a collector is built on.
 *
 * @param barriers one for each way of running the heap, since a cycle can outlast a run
 * @param self the collector's own participant, for pauses. Between runs its queue holds every grey
 *     object.
 */
public record HeapParts(
    HeapTables heap,
    NativeMemory memory,
    CommittedMemory committed,
    BarrierKind barrierKind,
    List<Barrier> barriers,
    RootSet roots,
    Ledger ledger,
    Participant self) {

  /** An empty heap in zeroed memory, of which nothing is committed yet. */
  public static HeapParts of(
      HeapTables heap, NativeMemory memory, BarrierKind kind, List<Barrier> barriers) {

    Participant self = Participant.of(heap, memory, HeapLayout.PARTICIPANTS - 1);
    return new HeapParts(
        heap,
        memory,
        new CommittedMemory(heap, memory),
        kind,
        barriers,
        new RootSet(),
        new Ledger(),
        self);
  }

  /** Called with the world stopped. */
  public void setPhase(MarkingPhase phase) {
    barriers.forEach(barrier -> barrier.setPhase(phase));
  }

  /** Takes over a thread's grey objects and counts, with the world stopped. */
  public void takeOver(Participant participant) {
    participant.grey().moveTo(memory, self.grey());
    ledger.absorb(participant.counters());
  }
}
