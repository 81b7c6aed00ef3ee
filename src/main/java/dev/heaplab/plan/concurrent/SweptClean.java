package dev.heaplab.plan.concurrent;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;

/** A sweep leaves only marked objects, and no two free blocks that could be one. */
final class SweptClean implements Invariant {
  private final HeapView view;
  private final boolean hasSeams;
  private boolean afterFreeBlock;

  SweptClean(HeapView view) {
    this.view = view;
    hasSeams = view.parts().heap().layout().heapBytes() > Shapes.MAX_FREE_BYTES;
  }

  @Override
  public void check(SpaceUsage space, long block, int shape, long sizeBytes) {
    boolean free = Shapes.isFree(shape);
    Invariant.require(
        free || view.isOld(space, block), "a sweep frees every unmarked object", block);
    Invariant.require(!(free && afterFreeBlock) || hasSeams, "free neighbours coalesce", block);
    afterFreeBlock = free;
  }
}
