package dev.heaplab.stats;

/** Whether a collection takes in the old objects. */
public enum CollectionKind {
  YOUNG,
  FULL
}
