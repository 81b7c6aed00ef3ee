package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Locale;

/**
 * The memory models. Each requires coherence and atomic read-modify-writes, which the searches give
 * by construction, and adds one relation that must have no cycle.
 */
public enum MemoryModel {
  /** Sequential consistency: the threads' steps interleave, whatever their orderings. */
  SC,

  /**
   * x86: a store may wait in its thread's buffer while later loads go ahead. A seq_cst fence, a
   * seq_cst store and any read-modify-write drain the buffer; other fences compile to nothing.
   */
  TSO,

  /** The repaired C11 model, where seq_cst events must fit one order and races are errors. */
  RC11,

  /** Armv8 after the standard mapping from C11; {@link ArmInstruction} has its rules. */
  AARCH64;

  /** Whether it judges compiled code, in which no compare-and-swap fails without cause. */
  public boolean isProcessor() {
    return this == TSO || this == AARCH64;
  }

  public String apiName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What no search under this model covers. */
  public List<String> limits() {
    return switch (this) {
      case SC -> List.of("sc ignores orderings and data races; no real processor is this strong.");
      case TSO ->
          List.of(
              "tso is the x86 processor alone: a compiler may still reorder weakly ordered"
                  + " accesses, and data races are not reported.",
              "The verdict is not about Arm, for which there is the model aarch64, or about"
                  + " POWER.");
      case RC11 ->
          List.of(
              "rc11 forbids load buffering, which LLVM's monotonic allows.",
              "rc11's release sequences are C++11's, which are wider than LLVM's and C++20's: they"
                  + " include the releasing thread's later stores to the location.",
              "The verdict is not about Arm, for which there is the model aarch64, or about"
                  + " POWER.");
      case AARCH64 ->
          List.of(
              "aarch64 judges one compilation, not the source: a compiler may still reorder weakly"
                  + " ordered accesses or remove a dependency, and a data race is no violation.",
              "Acquire is taken to be LDAR, not the weaker LDAPR, and a read-modify-write to be one"
                  + " LSE instruction, not a loop of exclusives.");
    };
  }

  static boolean scBefore(Event a, Event b) {
    return a.precedes(b) || a.coheresBefore(b);
  }

  /** The order in which an x86 processor's events take effect in memory. */
  static boolean tsoBefore(Event a, Event b) {
    return staysInOrder(a, b) || communicates(a, b);
  }

  private static boolean staysInOrder(Event a, Event b) {
    if (!a.precedes(b) || compilesToNothing(a) || compilesToNothing(b)) {
      return false;
    }
    boolean buffered = a.action.kind() == Action.Kind.STORE && a.ordering != Ordering.SEQ_CST;
    return !(buffered && b.action.kind() == Action.Kind.LOAD);
  }

  static boolean compilesToNothing(Event event) {
    return event.isFence() && event.ordering != Ordering.SEQ_CST;
  }

  /** co, fr, and rf between threads: a thread can read its own store before others see it. */
  private static boolean communicates(Event a, Event b) {
    if (b.writes) {
      return a.coheresBefore(b);
    }
    return b.readsFrom(a) && a.thread != b.thread;
  }
}
