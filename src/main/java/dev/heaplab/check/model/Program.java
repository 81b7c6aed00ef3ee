package dev.heaplab.check.model;

import java.util.List;

/** Threads to explore, and the judge of their executions. A graph is only valid during a call. */
public interface Program {
  /** At most eight. */
  List<Continuation> threads();

  int initialValue(long address);

  /** Every thread has ended. The same execution may be reported more than once. */
  void completed(Graph graph, List<Continuation> ended);

  /** Under rc11, two accesses race. The second is the graph's newest event. */
  void raced(Graph graph, Event first, Event second);

  /** False if no execution that starts with this graph could change the answer. */
  boolean worthExtending(Graph graph, List<Continuation> rest);
}
