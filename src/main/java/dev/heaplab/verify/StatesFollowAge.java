package dev.heaplab.verify;

import dev.heaplab.memory.IntList;
import dev.heaplab.object.CellState;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Shapes;
import dev.heaplab.stats.SpaceUsage;

/** Young cells are white, and old ones black unless the barrier has queued them. */
public final class StatesFollowAge implements Invariant {
  private final HeapView view;
  private final IntList queued = new IntList();
  private int nextQueued;

  public StatesFollowAge(HeapView view) {
    this.view = view;
    view.parts().self().grey().stack().copyTo(queued);
    queued.sortUnsigned();
  }

  @Override
  public void check(SpaceUsage space, long block, int shape, long sizeBytes) {
    if (Shapes.isFree(shape)) {
      return;
    }
    CellState state = view.state(block);
    boolean old = view.isOld(space, block);
    if (old ? !state.isBlack() && state != CellState.OLD_GREY : state != CellState.NEW_WHITE) {
      throw new InvariantViolationException(
          (old ? "an old" : "a young") + " cell is never " + state.apiName(), block);
    }
    boolean isQueued = false;
    while (nextQueued < queued.size() && queued.get(nextQueued) == Refs.of(block)) {
      isQueued = true;
      nextQueued++;
    }
    Invariant.require(
        isQueued == (state == CellState.OLD_GREY),
        "a cell is queued exactly if it is OldGrey",
        block);
  }

  @Override
  public void close() {
    queued.clear();
  }
}
