package dev.heaplab.plan.shared.generations;

import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.shared.SlidingCompaction;

/** What is left to a collector when it compacts both generations. */
public interface CompactionRules {
  /** Decides, after marking, what stays where it is. */
  void prepare(SlidingCompaction compaction);

  /** Where objects from {@code source} go on, once one of them has not fitted {@code full}. */
  BumpSpace spill(BumpSpace full, BumpSpace source);
}
