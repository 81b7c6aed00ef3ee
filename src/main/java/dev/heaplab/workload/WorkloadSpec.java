package dev.heaplab.workload;

import dev.heaplab.memory.InvalidSettingException;
import dev.heaplab.simulation.HeapConfig;
import dev.heaplab.simulation.RunConfig;
import dev.heaplab.simulation.Workload;
import java.util.Map;
import java.util.Optional;

/** A request's {@code workload}. */
public sealed interface WorkloadSpec
    permits GcBench, Cache, Queue, Shuffle, Synthetic, Script, Trace, HeapDump {
  /** By the value of {@code type}. */
  Map<String, Class<? extends WorkloadSpec>> TYPES =
      Map.of(
          "gcbench", GcBench.class,
          "cache", Cache.class,
          "queue", Queue.class,
          "shuffle", Shuffle.class,
          "synthetic", Synthetic.class,
          "script", Script.class,
          "trace", Trace.class,
          "heap_dump", HeapDump.class);

  /** The upload that this workload reads, if any. */
  default Optional<String> inputName() {
    return Optional.empty();
  }

  /**
   * Refuses, with an {@link InvalidSettingException}, what could never work on this heap in this
   * run.
   */
  default void validate(HeapConfig heap, RunConfig run) {}

  /** Refuses, with an {@link InvalidSettingException}, an upload of the wrong kind. */
  default void validate(InputDescription input) {}

  /** The memory that reading this upload takes beside the heap. */
  default long loaderBytes(InputDescription input) {
    return 0;
  }

  Workload prepare(WorkloadContext context);
}
