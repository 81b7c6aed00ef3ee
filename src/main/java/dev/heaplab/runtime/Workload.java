package dev.heaplab.runtime;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.hotspot.log.price.MutatorTime;
import java.util.Optional;

/** A program for the simulated heap. Each mutator of a run calls it once. */
public interface Workload {
  void run(Mutator mutator);

  /** Whether it can take up a cycle that an earlier script left open. */
  default boolean continuesMarking() {
    return false;
  }

  /** The time that its program takes outside pauses, if that is known. */
  default Optional<MutatorTime> mutatorTime() {
    return Optional.empty();
  }

  /** One whole collection, and nothing else. Run it with {@code keepRoots}. */
  static Workload collection(CollectionKind kind) {
    return mutator -> mutator.controls().collect(kind);
  }
}
