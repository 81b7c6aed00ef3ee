package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.format.Store.BLOCK_BYTES;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.SplitMix;
import java.util.function.IntSupplier;

/**
 * Makes a recording's stores, through the heap's barrier. A window stands for its whole cluster, so
 * its pattern is repeated along that. Each block has two slots: one keeps a young value until that
 * is replaced or dropped, and the other takes every other store.
 */
final class RecordedStores {
  /**
   * A depth-first collector parts the objects of one window among so many clusters of their age.
   */
  private static final int SCATTER_CLUSTERS = 64;

  private static final int SCATTER_TRIES = 8;

  /** Ages are recorded in steps of this size. */
  private static final int AGE_STEP_BYTES = 1 << 20;

  /** A value is new if no cluster was born within its age, or this much, of it. */
  private static final long AGE_TOLERANCE_BYTES = 4 << 20;

  private final Mutator mutator;
  private final Shapes shapes;
  private final Clusters clusters;
  private final Roster roster;
  private final IntSupplier farValue;
  private final boolean scatters;
  private final SplitMix random;
  private long made;

  RecordedStores(Mutator mutator, Clusters clusters, Roster roster, IntSupplier farValue) {
    this.mutator = mutator;
    this.clusters = clusters;
    this.roster = roster;
    this.farValue = farValue;
    shapes = mutator.shapes();
    scatters = mutator.controls().copiesDepthFirst();
    random = new SplitMix(mutator.seed());
  }

  /** Gives a new cluster the references that its sample had when it first survived. */
  void atBirth(RecordingReader in, int cluster) {
    for (int i = 0; i < in.stores().size(); i++) {
      int store = in.stores().get(i);
      int value = tokenAged(in.birth(), Store.ageBytes(Math.max(Store.YOUNG, Store.value(store))));
      if (value != Refs.NULL) {
        long end = clusters.sizeBytes(cluster);
        for (long at = (long) Store.block(store) * BLOCK_BYTES; at < end; at += windowBytes(in)) {
          store(cluster, at, Store.YOUNG, value);
        }
      }
    }
  }

  /** Makes the stores that the reader has just found. */
  void replay(RecordingReader in) {
    // A window outlives its sample, since the objects around that need not have died with it.
    int place = roster.placeOfWatched(in.watchedSample());
    if (place == Roster.NOBODY) {
      return;
    }
    int cluster = roster.handleAt(place);
    long memberBytes = shapes.sizeBytes(clusters.memberShape(cluster));
    int parts = Store.parts(memberBytes);
    long clusterBytes = clusters.sizeBytes(cluster);
    long partBytes = clusterBytes / parts;
    long from = in.part() % parts * partBytes;
    for (int i = 0; i < in.stores().size(); i++) {
      int store = in.stores().get(i);
      int kind = Store.value(store);
      int value = valueFor(kind, in.clock());
      for (long at = (long) Store.block(store) * BLOCK_BYTES;
          at < partBytes;
          at += windowBytes(in)) {
        if (!(scatters
            && memberBytes <= BLOCK_BYTES
            && scatter(place, in.watchedSample(), at + Store.place(store), kind, value))) {
          store(cluster, from + at, kind, value);
        }
      }
    }
  }

  private static long windowBytes(RecordingReader in) {
    return (long) in.windowBlocks() * BLOCK_BYTES;
  }

  private int valueFor(int kind, long clock) {
    if (kind < Store.YOUNG) {
      return (kind & Store.FAR) == 0 ? Refs.NULL : farValue.getAsInt();
    }
    int token = tokenAged(clock, Store.ageBytes(kind));
    return token == Refs.NULL ? clusters.newToken() : token;
  }

  /** That of a live cluster of about this age, or null. */
  private int tokenAged(long clock, long ageBytes) {
    long birth = clock - ageBytes - random.below(AGE_STEP_BYTES);
    int place = roster.placeBornNear(birth);
    if (place == Roster.NOBODY
        || Math.abs(roster.birthAt(place) - birth) > Math.max(ageBytes, AGE_TOLERANCE_BYTES)
        || clusters.count(roster.handleAt(place)) == Clusters.SINGLE) {
      return Refs.NULL;
    }
    return mutator.loadElement(clusters.head(roster.handleAt(place)), Spine.TOKEN);
  }

  /**
   * The recorder's collector copies breadth first, which puts like objects side by side. Here each
   * stored place gets one of its own among the clusters of its age. Returns whether there was one.
   */
  private boolean scatter(int place, long watchedSample, long at, int kind, int value) {
    SplitMix places = new SplitMix(watchedSample << 24 ^ at);
    for (int i = 0; i < SCATTER_TRIES; i++) {
      int host =
          roster.handleAt(place + (int) places.below(SCATTER_CLUSTERS) - SCATTER_CLUSTERS / 2);
      double share = places.fraction();
      if (host != Roster.NOBODY && shapes.sizeBytes(clusters.memberShape(host)) <= BLOCK_BYTES) {
        store(host, (long) (share * (double) clusters.sizeBytes(host)) & -BLOCK_BYTES, kind, value);
        return true;
      }
    }
    return false;
  }

  /** Stores into the block that lies so far into a cluster: its members, and then its spine. */
  private void store(int cluster, long at, int kind, int value) {
    int head = clusters.head(cluster);
    int count = clusters.count(cluster);
    int shape = clusters.memberShape(cluster);
    long memberBytes = shapes.sizeBytes(shape);
    int slots = shapes.slotCount(shape);
    int index = (int) (at / memberBytes);
    if (count == Clusters.SINGLE) {
      storeInArray(head, slots, at, kind, value);
    } else if (index >= count || slots == 0) {
      long spineOffset = index >= count ? at - count * memberBytes : (long) index * Refs.BYTES;
      // The first block's spare slots are the link and the token.
      int spare = (int) (spineOffset / BLOCK_BYTES + 1) * Spine.BLOCK_SLOTS;
      if (spare < Spine.length(count)) {
        put(head, spare, head, spare + 1, kind, value);
      }
    } else if (memberBytes > BLOCK_BYTES) {
      storeInArray(member(head, index), slots, at % memberBytes, kind, value);
    } else if (slots > 1) {
      int holder = member(head, index);
      put(holder, 0, holder, 1, kind, value);
    } else {
      put(member(head, index), 0, member(head, Math.min(count - 1, index + 1)), 0, kind, value);
    }
  }

  private int member(int spine, int index) {
    return mutator.loadElement(spine, Spine.slotOf(index));
  }

  private void storeInArray(int array, int slots, long offset, int kind, int value) {
    int slot = Math.clamp((offset - Format.ARRAY_HEADER_BYTES) / Refs.BYTES, 0, slots - 1);
    put(array, slot, array, Math.min(slots - 1, slot + 1), kind, value);
  }

  private void put(int keeper, int keptSlot, int other, int otherSlot, int kind, int value) {
    if (kind >= Store.YOUNG || (kind & Store.DROPS_YOUNG) != 0) {
      mutator.store(keeper, keptSlot, value);
    } else {
      mutator.store(other, otherSlot, value);
    }
    made++;
  }

  long made() {
    return made;
  }
}
