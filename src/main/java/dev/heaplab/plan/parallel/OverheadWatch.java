package dev.heaplab.plan.parallel;

import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.YoungGeneration;

/** {@code UseGCOverheadLimit}: gives up on a heap that does little but collect. */
final class OverheadWatch {
  private static final int FULL_COLLECTIONS_IN_A_ROW = 5;

  private final ParallelSettings.OverheadLimit limit;
  private final Generations generations;
  private int strikes;

  OverheadWatch(ParallelSettings.OverheadLimit limit, Generations generations) {
    this.limit = limit;
    this.generations = generations;
  }

  /** After a full collection that an allocation caused. */
  void check(AdaptiveSizing sizing) {
    YoungGeneration young = generations.young;
    long maxEdenBytes =
        young.reservation.extent().maxBytes()
            - young.from().capacityBytes()
            - young.to().capacityBytes();
    boolean futile =
        sizing.cost() * 100 > limit.timePercent()
            && isFull(sizing.oldLiveBytes(), generations.old.extent().maxBytes())
            && isFull(young.eden.usedBytes(), maxEdenBytes);
    strikes = futile ? strikes + 1 : 0;
    if (strikes == FULL_COLLECTIONS_IN_A_ROW) {
      strikes = 0;
      throw new SimulatedOutOfMemoryException(
          "GC overhead limit exceeded: %d full collections in a row took over %d%% of the time, and left under %d%% of the heap free; %d bytes are in use"
              .formatted(
                  FULL_COLLECTIONS_IN_A_ROW,
                  limit.timePercent(),
                  limit.freePercent(),
                  generations.usedBytes()));
    }
  }

  private boolean isFull(long usedBytes, long maxBytes) {
    return (maxBytes - usedBytes) * 100 < maxBytes * limit.freePercent();
  }
}
