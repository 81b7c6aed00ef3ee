package dev.heaplab.heap.verify;

import dev.heaplab.heap.object.Refs;

/** The heap is not as a collector promises to keep it. No setting should be able to cause this. */
public final class InvariantViolationException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  InvariantViolationException(String invariant, long address) {
    super("broken at offset " + Refs.offsetOf(address) + ": " + invariant);
  }
}
