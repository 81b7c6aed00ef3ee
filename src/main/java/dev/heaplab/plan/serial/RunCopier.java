package dev.heaplab.plan.serial;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.LikeRun;

/** Copies a {@link LikeRun} up a row of slots. Holders keep their slots, for the scan to update. */
final class RunCopier {
  /** The most slots in a row. */
  static final int MOST_SLOTS = 64;

  private final NativeMemory memory;

  // What the last run has left.
  private final long[] holders = new long[MOST_SLOTS];
  private int holderCount;
  private long copiedTo;

  RunCopier(NativeMemory memory) {
    this.memory = memory;
  }

  /** Takes up to so many slots, for young objects. Returns the slot at which it stopped. */
  long copy(LikeRun run, long from, long most, long youngStart, long firstCopy) {
    NativeMemory.View view = memory.view();
    long end = from + most * Refs.BYTES;
    long copy = firstCopy;
    long slot = from;
    holderCount = 0;
    for (; slot != end; slot += Refs.BYTES) {
      long object = Refs.address(view.getInt(slot));
      if (object == Refs.NULL) {
        continue;
      }
      if (object < youngStart || view.getLong(object) != run.header()) {
        break;
      }
      long slots = run.slots(view, object);
      if (slots != 0) {
        holders[holderCount++] = copy;
      }
      run.move(view, slot, object, copy, slots);
      copy += run.sizeBytes();
    }
    copiedTo = copy;
    return slot;
  }

  long copiedTo() {
    return copiedTo;
  }

  /** Keeps the scan from the last run's leaves, and returns how many it will skip. */
  int skipLeaves(LikeRun run, long firstCopy, CopiedLeaves leaves) {
    int skippedBytes = 0;
    long from = firstCopy;
    for (int i = 0; i <= holderCount; i++) {
      long to = i < holderCount ? holders[i] : copiedTo;
      skippedBytes += from < to && leaves.add(from, to) ? (int) (to - from) : 0;
      from = to + run.sizeBytes();
    }
    return skippedBytes / run.sizeBytes();
  }
}
