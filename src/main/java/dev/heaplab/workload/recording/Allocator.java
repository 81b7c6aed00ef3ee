package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Specializer;

/** The replay's inner loops. */
interface Allocator {
  /** Allocates objects that are dead at once. */
  void garbage(int shape, int count);

  /**
   * Allocates objects whose first slot refers to the one before, starting from what a root holds.
   * The root is left with the last.
   */
  void chain(int shape, int count, Roots roots, int root);

  static Allocator of(Mutator mutator) {
    return new Specializer<>(Allocator.class, AllocationLoops.class, Mutator.class)
        .create(mutator.kind(), mutator);
  }
}
