package dev.heaplab.heap.verify;

/** The points of a collection at which the verifier looks at the heap. */
public enum Moment {
  /** A pause is about to move or free young objects. */
  BEFORE_YOUNG,
  /** The same for all objects. It needs no remembered set, and so mends a heap with a bad one. */
  BEFORE_FULL,
  /** Marking of the young objects is about to begin, beside the mutators. */
  BEFORE_YOUNG_MARKING,
  /** The same for all objects. */
  BEFORE_FULL_MARKING,
  /** A pause has ended, and marking must find all that is reachable now. */
  AT_SNAPSHOT,
  /** Marking is over, and what it did not find is about to be freed. */
  AFTER_MARKING,
  /** Not reached by a failed promotion, which the full collection after it completes. */
  AFTER_COLLECTION
}
