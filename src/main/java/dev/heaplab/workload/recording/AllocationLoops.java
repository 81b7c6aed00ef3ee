package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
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
    int done = 0;
    while (done < count) {
      int member = bulk.next();
      int taken = bulk.take(shape, count - done);
      if (taken == 0) {
        member = mutator.allocate(shape);
        taken = 1;
      } else {
        bulk.part(member, shape);
      }
      hang(roots.get(root), done, done + taken, member, shape);
      done += taken;
    }
  }

  /** Hangs the members numbered {@code [from, to)}, which lie in a row, from their spine. */
  private void hang(int spine, int from, int to, int firstMember, int shape) {
    int step = Refs.of(Shapes.smallSizeBytes(shape));
    if (!bulk.isNew(spine)) {
      for (int i = from; i < to; i++) {
        mutator.storeElement(spine, Spine.slotOf(i), firstMember + (i - from) * step);
      }
      return;
    }
    for (int i = from; i < to; i += Spine.leftInBlock(i)) {
      int count = Math.min(to - i, Spine.leftInBlock(i));
      bulk.initialize(spine, Spine.slotOf(i), count, firstMember + (i - from) * step, shape);
    }
  }
}
