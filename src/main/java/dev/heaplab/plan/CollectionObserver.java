package dev.heaplab.plan;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.verify.Moment;
import java.util.List;
import java.util.OptionalLong;

/**
 * Watches collections, always with the world stopped. It may end the run by throwing; the next
 * collection is then a full one.
 */
public interface CollectionObserver {
  /** Lets the verifier look. After marking, returns the floating garbage if it is known. */
  OptionalLong reached(Moment moment);

  void record(CollectionRecord record);

  /** What the heap counts. */
  List<Counter> counters();

  /** The number of records that this run has had. */
  long collectionsSoFar();

  /** Nanoseconds of the run so far, without the time that observers and readers took. */
  long nanos();
}
