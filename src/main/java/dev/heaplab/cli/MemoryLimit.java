package dev.heaplab.cli;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory to give a program's container. */
final class MemoryLimit {
  private static final double MARGIN = 1.15;
  private static final long GRAIN_BYTES = 16 << 20;

  private MemoryLimit() {}

  /**
   * What was resident, with the part of the heap that these runs did not fill and a longer one may,
   * and a margin. A run that never paused holds all that it allocated. Null if this system does not
   * tell what was resident.
   */
  static @Nullable Long of(List<RealRun> runs, long heapBytes, long allocatedBytes) {
    return runs.stream()
        .filter(run -> run.peakResidentBytes() > 0)
        .map(
            run ->
                of(
                    run.peakResidentBytes(),
                    run.survey().pauses() == 0
                        ? allocatedBytes
                        : run.survey().digest().peakUsedBytes(),
                    heapBytes))
        .max(Comparator.naturalOrder())
        .orElse(null);
  }

  static long of(long residentBytes, long usedBytes, long heapBytes) {
    long bytes = residentBytes + Math.max(0, heapBytes - usedBytes);
    return Math.ceilDiv((long) (MARGIN * (double) bytes), GRAIN_BYTES) * GRAIN_BYTES;
  }
}
