package dev.heaplab.heap.memory;

/** The {@code VarHandle} modes for loads and stores. */
enum AccessMode {
  PLAIN,
  OPAQUE,
  /** Acquire for a load, release for a store. */
  ONE_WAY,
  VOLATILE;

  static AccessMode of(Ordering ordering) {
    return switch (ordering) {
      // Plain Java accesses of up to 32 bits never tear, which is all that unordered promises.
      case NOT_ATOMIC, UNORDERED -> PLAIN;
      case MONOTONIC -> OPAQUE;
      case ACQUIRE, RELEASE -> ONE_WAY;
      case ACQ_REL, SEQ_CST -> VOLATILE;
    };
  }
}
