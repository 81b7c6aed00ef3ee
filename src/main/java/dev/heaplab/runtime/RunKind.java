package dev.heaplab.runtime;

import dev.heaplab.plan.HeapConfig;

/** The choices that decide which code a mutator's allocations and stores run. */
public record RunKind(String collector, String barrier, Mode mode, boolean compactHeaders) {
  static RunKind of(HeapConfig heap, Mode mode) {
    return new RunKind(
        heap.plan().name(), heap.barrier().name(), mode, heap.layout().compactHeaders());
  }
}
