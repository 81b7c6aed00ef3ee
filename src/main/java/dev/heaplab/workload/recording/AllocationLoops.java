package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Bulk;
import dev.heaplab.runtime.Mutator;

/** Compiled apart for each kind of run, so the rules of {@link Specializer} apply. */
final class AllocationLoops implements Allocator {
  private final Mutator mutator;
  private final Bulk bulk;

  AllocationLoops(Mutator mutator) {
    this.mutator = mutator;
    bulk = mutator.controls().bulk();
  }

  @Override
  public void garbage(int shape, int count) {
    for (int left = count - bulk.take(shape, count); left > 0; left -= bulk.take(shape, left)) {
      mutator.allocate(shape);
      bulk.fillIfTooSmall(shape);
      left--;
    }
  }

  @Override
  public void members(int shape, int count, Roots roots, int root) {
    for (int i = 0; i < count; i++) {
      int member = mutator.allocate(shape);
      mutator.storeElement(roots.get(root), Spine.slotOf(i), member);
    }
  }
}
