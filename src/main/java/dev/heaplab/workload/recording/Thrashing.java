package dev.heaplab.workload.recording;

import dev.heaplab.heap.space.SimulatedOutOfMemoryException;

/**
 * Ends a replay whose heap does little but collect. A JVM may struggle on like that for hours, and
 * a sampled live size cannot tell so little room from none.
 */
final class Thrashing {
  private static final int ROOM_PERCENT = 2;
  private static final int COLLECTIONS = 20;

  private final long heapBytes;
  private long lastClock;
  private int inARow;

  Thrashing(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  /** Hears of each full collection that an allocation has caused. */
  void collects(long clock) {
    inARow = (clock - lastClock) * 100 < ROOM_PERCENT * heapBytes ? inARow + 1 : 0;
    lastClock = clock;
  }

  /** Half way there. A JVM's clock runs on in those pauses, and so its soft references expire. */
  boolean isNear() {
    return inARow >= COLLECTIONS / 2;
  }

  void check() {
    if (inARow >= COLLECTIONS) {
      throw new SimulatedOutOfMemoryException(
          "%d full collections in a row each made room for under %d%% of the heap's %d bytes; a JVM would run out of memory, or do little but collect"
              .formatted(COLLECTIONS, ROOM_PERCENT, heapBytes));
    }
  }
}
