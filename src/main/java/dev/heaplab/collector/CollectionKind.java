package dev.heaplab.collector;

/** Whether a collection takes in the old objects. */
public enum CollectionKind {
  YOUNG,
  FULL
}
