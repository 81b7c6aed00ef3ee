package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.SplitMix;

/**
 * The stores of a recording that has none. Each puts a new object into a slot of a random live one,
 * so that every barrier sees what it looks for. A second store then puts back what was there, so
 * that no life is longer or shorter than recorded.
 */
final class AssumedStores {
  private static final double MIB = 1 << 20;

  /** Places whose cluster is dead, or has no slot, are passed over so many times. */
  private static final int TRIES = 16;

  private static final int STORES_PER_POLL = 4096;

  private final Mutator mutator;
  private final Clusters clusters;
  private final Roster roster;
  private final SplitMix random;
  private final double storesPerMiB;
  private long due;
  private long made;

  AssumedStores(Mutator mutator, Clusters clusters, Roster roster, double storesPerMiB) {
    this.mutator = mutator;
    this.clusters = clusters;
    this.roster = roster;
    this.storesPerMiB = storesPerMiB;
    random = new SplitMix(mutator.seed());
  }

  /** Makes the stores that are due by this time. */
  void advanceTo(long clock) {
    int value = Refs.NULL;
    for (; (due + 1) * MIB <= clock * storesPerMiB; due++) {
      value = value == Refs.NULL ? clusters.newToken() : value;
      store(value);
      if (due % STORES_PER_POLL == 0) {
        mutator.poll();
        value = Refs.NULL;
      }
    }
  }

  private void store(int value) {
    for (int i = 0; i < TRIES && roster.size() > 0; i++) {
      int cluster = roster.handleAt((int) random.below(roster.size()));
      if (cluster != Roster.NOBODY) {
        int holder = holderIn(cluster);
        int slot = (int) random.below(mutator.shapes().slotCount(mutator.shapeOf(holder)));
        int before = mutator.load(holder, slot);
        mutator.store(holder, slot, value);
        mutator.store(holder, slot, before);
        made++;
        return;
      }
    }
  }

  private int holderIn(int cluster) {
    int count = clusters.count(cluster);
    return count == Clusters.SINGLE
            || mutator.shapes().slotCount(clusters.memberShape(cluster)) == 0
        ? clusters.head(cluster)
        : mutator.loadElement(clusters.head(cluster), Spine.slotOf((int) random.below(count)));
  }

  long made() {
    return made;
  }
}
