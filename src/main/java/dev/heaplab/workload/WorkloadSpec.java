package dev.heaplab.workload;

import dev.heaplab.input.InputDescription;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Workload;
import java.util.Optional;

/** A request's {@code workload}: a record, which a {@link WorkloadType} registers. */
public interface WorkloadSpec {
  /** An upload that a workload reads, and the name of the format that it must be in. */
  record NeededInput(String name, String format) {}

  default Optional<NeededInput> neededInput() {
    return Optional.empty();
  }

  /**
   * Refuses, with an {@link InvalidSettingException}, what could never work on this heap in this
   * run.
   */
  default void validate(HeapConfig heap, RunConfig run) {}

  /** The memory that reading its upload takes beside the heap. */
  default long loaderBytes(InputDescription input) {
    return 0;
  }

  Workload prepare(WorkloadContext context);
}
