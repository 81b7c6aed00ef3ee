package dev.heaplab.collector;

import java.util.OptionalLong;

/**
 * Watches collections, always with the world stopped and the heap parsable. It may end the run by
 * throwing; the next collection is then a full one.
 */
public interface CollectionObserver {
  void beforeCollection(CollectionKind kind);

  /**
   * Concurrent marking is over and nothing is swept yet. Returns the floating garbage, if known.
   */
  OptionalLong afterMarking();

  /** Not called for a failed promotion, which the full collection after it completes. */
  void afterCollection();

  void record(CollectionRecord record);

  /** The number of records that this run has had. */
  long collectionsSoFar();

  /** Nanoseconds of the run so far, without the time that observers and readers took. */
  long nanos();
}
