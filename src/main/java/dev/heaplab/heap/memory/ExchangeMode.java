package dev.heaplab.heap.memory;

/** The {@code VarHandle} modes for a strong compare-and-swap. */
enum ExchangeMode {
  ACQUIRE,
  RELEASE,
  VOLATILE;

  /**
   * The weakest mode that gives both orderings. Java has no failure ordering and no strong
   * monotonic exchange, so this rounds up.
   */
  static ExchangeMode covering(Ordering success, Ordering failure) {
    if (failure == Ordering.SEQ_CST || success.isAtLeast(Ordering.ACQ_REL)) {
      return VOLATILE;
    }
    if (success == Ordering.RELEASE) {
      return failure.acquires() ? VOLATILE : RELEASE;
    }
    return ACQUIRE;
  }
}
