package dev.heaplab.plan.parallel.copying;

import dev.heaplab.heap.metadata.Participant;

/** The slots of old that may point into young, as the heap's barrier has recorded them. */
interface OldRoots {
  /** Has a worker visit its share of them. */
  void scan(ScavengeWorker worker, int index, int workers);

  /** Records again a slot that still points into young. */
  void remember(Participant worker, long slot);

  /** Completes that for one worker, once all have stopped and old is parsable. */
  default void finish(Participant worker) {}
}
