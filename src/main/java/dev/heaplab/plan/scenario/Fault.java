package dev.heaplab.plan.scenario;

import dev.heaplab.heap.object.MissingHeaderException;

/** What went wrong in one execution. */
public record Fault(String kind, String message) {
  public static final String BROKEN_INVARIANT = "broken_invariant";

  /** The engine's own complaint. */
  public static Fault of(IllegalStateException failure, String thread, HeapTerms terms) {
    if (failure instanceof MissingHeaderException missing) {
      return new Fault(
          "stale_header",
          "The %s is led to %s, but does not see its header."
              .formatted(thread, terms.block(missing.address())));
    }
    return new Fault(BROKEN_INVARIANT, "The " + thread + " fails: " + failure.getMessage() + ".");
  }
}
