package dev.heaplab.plan;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.hotspot.log.price.Pricing;
import java.util.List;

/**
 * Everyone who takes part in one run.
 *
 * @param pricing what its program and its pauses would take on a JVM, for policies that read a
 *     clock
 */
public record Crew(
    List<MutatorState> mutators,
    List<Participant> markers,
    Safepoints safepoints,
    CollectionObserver observer,
    Pricing pricing) {

  /** Hands every thread's grey objects and counts to the collector, with the world stopped. */
  public void handOver(HeapParts parts) {
    for (MutatorState mutator : mutators) {
      parts.ledger().absorb(mutator.counters());
      parts.takeOver(mutator.participant);
    }
    markers.forEach(parts::takeOver);
    parts.ledger().absorb(parts.self().counters());
  }
}
