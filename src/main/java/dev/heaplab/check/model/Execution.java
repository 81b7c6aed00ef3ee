package dev.heaplab.check.model;

import java.util.List;

/** The start of an execution, or all of it, as a search holds it at one moment. */
public abstract sealed class Execution permits Graph, ArmGraph {
  /** Roughly how many steps it has. */
  public abstract int size();

  /** The value that every thread would see once all had stopped. */
  public abstract int finalValue(long address);

  /** Its events, in the order that is easiest to follow. */
  abstract List<Event> inReadingOrder();
}
