package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;

/** Compiled apart for each kind of run, so the rules of {@link Specializer} apply. */
final class AllocationLoops implements Allocator {
  private final Mutator mutator;

  AllocationLoops(Mutator mutator) {
    this.mutator = mutator;
  }

  @Override
  public void garbage(int shape, int count) {
    for (int i = 0; i < count; i++) {
      mutator.allocate(shape);
    }
  }

  @Override
  public void chain(int shape, int count, Roots roots, int root) {
    boolean array = mutator.shapes().isReferenceArray(shape);
    for (int i = 0; i < count; i++) {
      int object = mutator.allocate(shape);
      if (array) {
        mutator.storeElement(object, 0, roots.get(root));
      } else {
        mutator.storeField(object, 0, roots.get(root));
      }
      roots.set(root, object);
    }
  }
}
