package dev.heaplab.collector;

import dev.heaplab.heap.Participant;
import java.util.List;

/** Everyone who takes part in one run. */
public record Crew(
    List<MutatorState> mutators,
    List<Participant> markers,
    Safepoints safepoints,
    CollectionObserver observer) {}
