package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Specializer;

/** The replay's inner loops. */
interface Allocator {
  /** Allocates objects that are dead at once. */
  void garbage(int shape, int count);

  /** Allocates the members of the {@link Spine} that a root holds. */
  void members(int shape, int count, Roots roots, int root);

  static Allocator of(Mutator mutator) {
    return new Specializer<>(Allocator.class, AllocationLoops.class, Mutator.class)
        .create(mutator.kind(), mutator);
  }
}
