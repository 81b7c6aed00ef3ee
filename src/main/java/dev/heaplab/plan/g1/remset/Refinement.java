package dev.heaplab.plan.g1.remset;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.WorkQueue;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.g1.regions.G1Heap;
import java.util.List;

/**
 * Who refines, and when. Markers that have threads refine each buffer as it fills. Otherwise a
 * mutator refines what the next pause would have no time for.
 */
public final class Refinement {
  private static final int BUFFER_CARDS = 255;

  private final G1Heap heap;
  private final Crew crew;
  private final List<CardRefiner> markers;
  private final long maxPendingCards;

  public Refinement(G1Heap heap, Crew crew, long maxPendingCards) {
    this.heap = heap;
    this.crew = crew;
    this.maxPendingCards = maxPendingCards;
    markers = crew.markers().stream().map(this::refinerOf).toList();
  }

  private CardRefiner refinerOf(Participant thread) {
    return new CardRefiner(heap.tables, heap.regions, thread, CardSet::addRefined);
  }

  /** Called by a mutator at its slow path. */
  public void poll(Participant mutator) {
    IntList log = mutator.cardLog().stack();
    if (crew.safepoints().markersHaveThreads()) {
      if (log.size() >= BUFFER_CARDS) {
        mutator.cardLog().share(mutator.memory(), BUFFER_CARDS);
        crew.safepoints().wakeMarkers();
      }
    } else if (heap.cardLog.size() + log.size() > maxPendingCards) {
      // Only one participant runs at a time, so the collector's own log is safe to take.
      heap.cardLog.moveTo(log);
      CardRefiner refiner = refinerOf(mutator);
      while (log.size() > maxPendingCards) {
        refiner.refine(BUFFER_CARDS);
      }
    }
  }

  /** Has a marker refine one buffer, and says whether it found one. */
  public boolean step(int markerIndex) {
    Participant self = crew.markers().get(markerIndex);
    for (MutatorState mutator : crew.mutators()) {
      if (self.cardLog().stack().isEmpty()) {
        mutator.participant.cardLog().takePacket(self.memory(), self.cardLog());
      }
    }
    return markers.get(markerIndex).refine(BUFFER_CARDS);
  }

  /** Takes every thread's log, with the world stopped. */
  public void gather() {
    WorkQueue own = heap.parts.self().cardLog();
    crew.mutators().forEach(mutator -> mutator.participant.cardLog().moveTo(heap.memory, own));
    crew.markers().forEach(marker -> marker.cardLog().moveTo(heap.memory, own));
    own.stack().moveTo(heap.cardLog.logged);
  }

  /** Hands what a pause has left to markers that have threads. */
  public void resume() {
    if (crew.safepoints().markersHaveThreads()) {
      heap.cardLog.moveTo(crew.markers().getFirst().cardLog().stack());
      crew.safepoints().wakeMarkers();
    }
  }
}
