package dev.heaplab.workload.recording;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntConsumer;

/**
 * The clusters that only soft references hold. HotSpot clears one that has been idle for a second
 * for each free MiB of the heap, and all of them before it gives up. A recording does not show
 * their use, so each is taken to be idle from its birth.
 */
final class SoftClusters {
  /** SoftRefLRUPolicyMSPerMB, in microseconds for each byte. */
  private static final double MICROS_PER_FREE_BYTE = 1e6 / (1 << 20);

  private record Held(long sinceMicros, long sizeBytes) {}

  /** By handle, oldest first. */
  private final SequencedMap<Integer, Held> held = new LinkedHashMap<>();

  private final IntConsumer clear;
  private long clearedBytes;

  SoftClusters(IntConsumer clear) {
    this.clear = clear;
  }

  void add(int cluster, long sizeBytes, long micros) {
    held.put(cluster, new Held(micros, sizeBytes));
  }

  void remove(int cluster) {
    if (!held.isEmpty()) {
      held.remove(cluster);
    }
  }

  /** Before a collection. With no free bytes, it clears all. */
  void clearIdle(long micros, long freeBytes) {
    double idleMicros = MICROS_PER_FREE_BYTE * (double) freeBytes;
    while (!held.isEmpty()
        && (double) (micros - held.firstEntry().getValue().sinceMicros()) >= idleMicros) {
      Map.Entry<Integer, Held> oldest = held.pollFirstEntry();
      clearedBytes += oldest.getValue().sizeBytes();
      clear.accept(oldest.getKey());
    }
  }

  long clearedBytes() {
    return clearedBytes;
  }
}
