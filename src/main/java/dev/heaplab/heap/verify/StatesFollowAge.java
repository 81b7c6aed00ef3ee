package dev.heaplab.heap.verify;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.SpaceUsage;

/** Young cells are white, and old ones black unless they are queued. */
public final class StatesFollowAge implements Invariant {
  private final HeapView view;
  private final IntList queued = new IntList();
  private final CellState grey;
  private final String queueRule;
  private int nextQueued;

  /** For a barrier that queues what it has made {@code OldGrey}. */
  public StatesFollowAge(HeapView view) {
    this(view, CellState.OLD_GREY);
  }

  /** {@code grey} is the state of the objects on the collector's queue. */
  public StatesFollowAge(HeapView view, CellState grey) {
    this.grey = grey;
    queueRule = "a cell is queued exactly if it is " + grey.apiName();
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
    if (old ? !state.isBlack() && state != grey : state != CellState.NEW_WHITE) {
      throw new InvariantViolationException(
          (old ? "an old" : "a young") + " cell is never " + state.apiName(), block);
    }
    boolean isQueued = false;
    while (nextQueued < queued.size() && queued.get(nextQueued) == Refs.of(block)) {
      isQueued = true;
      nextQueued++;
    }
    Invariant.require(isQueued == (state == grey), queueRule, block);
  }

  @Override
  public void close() {
    queued.clear();
  }
}
