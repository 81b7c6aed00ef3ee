package dev.heaplab.heap.barrier;

import static dev.heaplab.heap.stats.Counter.BARRIER_FENCES;
import static dev.heaplab.heap.stats.Counter.BARRIER_SLOW_PATHS;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.MarkBits;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;

/** JavaScriptCore's barrier: a store into a black object makes it grey again, and queues it. */
public final class CellStateBarrier implements Barrier {
  /** Above every state, so that while marking every store takes the fenced path. */
  private static final int MARKING_THRESHOLD = Byte.MAX_VALUE;

  private final MarkBits marks;
  private MarkingPhase phase = MarkingPhase.IDLE;
  private int threshold = CellState.BLACK_THRESHOLD;

  public CellStateBarrier(HeapTables heap) {
    marks = heap.marks();
  }

  @Override
  public void write(
      Memory memory, Participant mutator, long holder, long slot, long cardAnchor, int value) {
    memory.storeInt(Site.REFERENCE_STORE, slot, value);
    if (memory.loadByte(Site.STATE_LOAD, holder + Header.STATE_OFFSET) <= threshold) {
      writeSlow(memory, mutator, holder);
    }
  }

  private void writeSlow(Memory memory, Participant mutator, long holder) {
    mutator.counters().increment(BARRIER_SLOW_PATHS);
    // Partner: the marker's MARKER_FENCE after blackening. Without this, the mutator can still see
    // grey while the marker still sees the old field.
    if (phase != MarkingPhase.IDLE && memory.fence(Site.BARRIER_FENCE)) {
      mutator.counters().increment(BARRIER_FENCES);
    }
    CellState state = Header.loadState(memory, holder);
    if (!state.isBlack()) {
      return;
    }
    // A full cycle voids the marks but not the states. A holder that is black only from an earlier
    // cycle will be scanned when it is marked, and queueing it now would keep it alive if dead.
    if (phase == MarkingPhase.FULL && !marks.isMarked(memory, holder)) {
      return;
    }
    mutator.changeState(holder, state, CellState.OLD_GREY);
    mutator.grey().stack().push(Refs.of(holder));
  }

  @Override
  public void setPhase(MarkingPhase phase) {
    this.phase = phase;
    threshold = phase == MarkingPhase.IDLE ? CellState.BLACK_THRESHOLD : MARKING_THRESHOLD;
  }
}
