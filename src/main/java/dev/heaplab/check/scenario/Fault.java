package dev.heaplab.check.scenario;

import dev.heaplab.heap.MissingHeaderException;

/** What went wrong in one execution. */
record Fault(String kind, String message) {
  static final String BROKEN_INVARIANT = "broken_invariant";

  /** The engine's own complaint. */
  static Fault of(IllegalStateException failure, String thread, HeapTerms terms) {
    if (failure instanceof MissingHeaderException missing) {
      return new Fault(
          "stale_header",
          "The %s is led to %s, but does not see its header."
              .formatted(thread, terms.block(missing.address())));
    }
    return new Fault(BROKEN_INVARIANT, "The " + thread + " fails: " + failure.getMessage() + ".");
  }
}
