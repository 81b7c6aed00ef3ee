package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.SplitMix;

/**
 * The stores that a recording does not have. Each puts a new object into a slot of a random live
 * one, so that every barrier sees what it looks for. A second store then puts back what was there,
 * so that no life is longer or shorter than recorded.
 */
final class AssumedStores {
  private static final double MIB = 1 << 20;

  /** Handles that are free, or whose cluster has no slot, are passed over so many times. */
  private static final int TRIES = 16;

  private static final int STORES_PER_POLL = 4096;

  private final Mutator mutator;
  private final Clusters clusters;
  private final SplitMix random;
  private final double storesPerMiB;
  private long due;
  private long made;

  AssumedStores(Mutator mutator, Clusters clusters, double storesPerMiB) {
    this.mutator = mutator;
    this.clusters = clusters;
    this.storesPerMiB = storesPerMiB;
    random = new SplitMix(mutator.seed());
  }

  /** Makes the stores due by this time, with the head of a cluster that is new. */
  void advanceTo(long clock, int newCluster) {
    for (; isDue(clock); due++) {
      store(newCluster);
      if (due % STORES_PER_POLL == 0) {
        mutator.poll();
      }
    }
  }

  boolean isDue(long clock) {
    return (due + 1) * MIB <= clock * storesPerMiB;
  }

  private void store(int newCluster) {
    for (int i = 0; i < TRIES; i++) {
      int cluster = (int) random.below(clusters.limit());
      int holder = clusters.cursor(cluster);
      if (holder != Refs.NULL) {
        int slot = (int) random.below(mutator.shapes().slotCount(mutator.shapeOf(holder)));
        int before = mutator.load(holder, slot);
        mutator.store(holder, slot, clusters.head(newCluster));
        mutator.store(holder, slot, before);
        clusters.advanceCursor(cluster);
        made++;
        return;
      }
    }
  }

  long made() {
    return made;
  }
}
