package dev.heaplab.heap.stats;

/** Whether a collection takes in the old objects. */
public enum CollectionKind {
  YOUNG,
  FULL
}
