package dev.heaplab.tuning.search;

/** What a tuning makes least. */
public enum Goal {
  /** The time in all pauses, within the present maximum heap. */
  PAUSES,
  /** The longest pause, within that heap and the allowed time in pauses. */
  LATENCY,
  /** The maximum heap, within the allowed time in pauses. */
  MEMORY
}
