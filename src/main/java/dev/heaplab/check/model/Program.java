package dev.heaplab.check.model;

import java.util.List;

/** Threads to explore, and the judge of their executions, which are only valid during a call. */
public interface Program {
  /** At most eight. */
  List<Continuation> threads();

  int initialValue(long address);

  /** Every thread has ended. The same execution may be reported more than once. */
  void completed(Execution execution, List<Continuation> ended);

  /** Under rc11, two accesses race. The second is the execution's newest event. */
  void raced(Execution execution, Event first, Event second);

  /** False if no execution that starts in this way could change the answer. */
  boolean worthExtending(Execution execution, List<Continuation> rest);

  /** True once nothing at all could change the answer. */
  default boolean hasAnswer() {
    return false;
  }
}
