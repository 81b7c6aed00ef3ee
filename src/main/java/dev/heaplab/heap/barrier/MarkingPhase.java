package dev.heaplab.heap.barrier;

/** What markers are doing beside the mutators. */
public enum MarkingPhase {
  IDLE,
  YOUNG,
  FULL
}
