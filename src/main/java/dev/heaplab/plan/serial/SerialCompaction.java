package dev.heaplab.plan.serial;

import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.shared.SlidingCompaction;
import dev.heaplab.plan.shared.generations.CompactionRules;
import dev.heaplab.plan.shared.generations.Generations;
import java.util.List;

/**
 * Serial's full collection fills the spaces in order, and never goes back.
 *
 * @param deadBytesAllowed how much dead space may stay at the bottom of old, to save moving
 */
record SerialCompaction(Generations generations, long deadBytesAllowed) implements CompactionRules {
  /** Keeps the dead runs from the bottom up to the first that is too much. */
  @Override
  public void prepare(SlidingCompaction compaction) {
    Bitmap live = compaction.live();
    long top = generations.old.space.top();
    long remaining = deadBytesAllowed;
    long start = live.nextClear(generations.old.permanentEnd, top);
    while (start < top) {
      long end = live.nextSet(start, top);
      remaining -= end - start;
      if (remaining < 0) {
        return;
      }
      compaction.keepDeadSpace(start, end);
      start = live.nextClear(end, top);
    }
  }

  @Override
  public BumpSpace spill(BumpSpace full, BumpSpace source) {
    List<BumpSpace> spaces = generations.inCompactionOrder();
    return spaces.get(spaces.indexOf(full) + 1);
  }
}
