package dev.heaplab.hotspot.ergonomics;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.flags.JvmFlags;

/** The choices that follow from a machine's processors. */
public final class Ergonomics {
  private static final long SERVER_MEMORY_BYTES = 1792L << 20;
  private static final int ONE_WORKER_EACH = 8;

  private Ergonomics() {}

  /** The flag of the collector that a JVM runs when none is named. {@code MaxRAM} has no say. */
  public static String defaultCollector(JvmFlags flags, Machine machine) {
    long processors =
        flags
            .number("ActiveProcessorCount")
            .filter(count -> count > 0)
            .orElse((long) machine.processors());
    boolean isServer =
        !flags.isOn("NeverActAsServerClassMachine")
            && (flags.isOn("AlwaysActAsServerClassMachine")
                || (processors >= 2 && machine.memoryBytes() >= SERVER_MEMORY_BYTES));
    return isServer ? "UseG1GC" : "UseSerialGC";
  }

  /** {@code ParallelGCThreads}. */
  public static long parallelThreads(long processors) {
    return processors <= ONE_WORKER_EACH
        ? processors
        : ONE_WORKER_EACH + (processors - ONE_WORKER_EACH) * 5 / 8;
  }

  /** G1's {@code ConcGCThreads}. */
  public static long concurrentThreads(long parallelThreads) {
    return Math.max(1, (parallelThreads + 2) / 4);
  }
}
