package dev.heaplab.check.model;

/** A thread whose code is known, and not only its next action. */
public interface AnalysedContinuation extends Continuation {
  @Override
  AnalysedContinuation after(int value);

  /** The earlier loads that the next action depends on. */
  Dependencies dependencies();

  /** False only if neither the next action nor any later one can write there. */
  boolean mayWrite(long address);

  boolean mayWriteAnywhere();
}
