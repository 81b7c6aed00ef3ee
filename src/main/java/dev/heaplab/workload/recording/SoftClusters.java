package dev.heaplab.workload.recording;

import dev.heaplab.heap.verify.Moment;
import dev.heaplab.runtime.HeapControls;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntConsumer;

/**
 * The clusters that only soft references hold. HotSpot clears one that has been idle for a second
 * for each MiB that the last collection left free, and all of them before it gives up. A recording
 * does not show their use, so each is taken to be idle from its birth.
 */
final class SoftClusters {
  /** SoftRefLRUPolicyMSPerMB, in microseconds. */
  private static final long MICROS_PER_FREE_MIB = 1_000_000;

  private record Held(long sinceMicros, long sizeBytes) {}

  /** By handle, oldest first. */
  private final SequencedMap<Integer, Held> held = new LinkedHashMap<>();

  private final HeapControls controls;
  private final IntConsumer clear;
  private long clearedBytes;
  private long usedBytes;

  /** Whether the pause in progress is one that the rule goes by. */
  private boolean measures;

  SoftClusters(HeapControls controls, IntConsumer clear) {
    this.controls = controls;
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

  /** Before a young or a full pause. */
  void collects(Moment moment, boolean lastResort, long micros) {
    measures = moment == Moment.BEFORE_FULL || controls.softRuleFollowsYoungPauses();
    long freeMiB = (controls.config().layout().heapBytes() - usedBytes) >> 20;
    long bornBy = micros - (lastResort ? 0 : MICROS_PER_FREE_MIB * freeMiB);
    while (!held.isEmpty() && held.firstEntry().getValue().sinceMicros() <= bornBy) {
      Map.Entry<Integer, Held> oldest = held.pollFirstEntry();
      clearedBytes += oldest.getValue().sizeBytes();
      clear.accept(oldest.getKey());
    }
  }

  void collected() {
    usedBytes = measures ? controls.usedBytes() : usedBytes;
    measures = false;
  }

  long clearedBytes() {
    return clearedBytes;
  }
}
