package dev.heaplab.check.model;

import dev.heaplab.memory.Ordering;
import java.util.List;
import java.util.Locale;

/**
 * The memory models. Each requires coherence and atomic compare-and-swap, which the {@link
 * Explorer} gives by construction, and adds one relation that must have no cycle.
 */
public enum MemoryModel {
  /** Sequential consistency: the threads' steps interleave, whatever their orderings. */
  SC {
    @Override
    boolean allows(Graph graph, Event newest) {
      return !CycleFinder.through(newest, graph.events, MemoryModel::scBefore);
    }
  },

  /**
   * x86: a store may wait in its thread's buffer while later loads go ahead. A seq_cst fence, a
   * seq_cst store and any compare-and-swap drain the buffer; other fences compile to nothing.
   */
  TSO {
    @Override
    boolean allows(Graph graph, Event newest) {
      return !CycleFinder.through(newest, graph.events, MemoryModel::tsoBefore);
    }
  },

  /** The repaired C11 model, where seq_cst events must fit one order and races are errors. */
  RC11 {
    @Override
    boolean allows(Graph graph, Event newest) {
      return new PartialScOrder(graph).isAcyclic();
    }
  };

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
              "No ARM or POWER model was run.");
      case RC11 ->
          List.of(
              "rc11 forbids load buffering, which LLVM's monotonic allows.",
              "No ARM or POWER model was run.");
    };
  }

  /** Whether a graph is consistent, given that it was before its newest event. */
  abstract boolean allows(Graph graph, Event newest);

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
    return b.source != null && b.source.id == a.id && a.thread != b.thread;
  }
}
