package dev.heaplab.workload.recording;

import static dev.heaplab.recorder.format.Store.BLOCK_BYTES;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.SplitMix;
import java.util.function.IntSupplier;

/**
 * Makes a recording's stores, through the heap's barrier. A window stands for its whole cluster, so
 * its pattern is repeated along that.
 */
final class RecordedStores {
  /**
   * A depth-first collector parts the objects of one window among so many clusters of their age.
   */
  private static final int SCATTER_CLUSTERS = 64;

  private static final int SCATTER_TRIES = 8;

  /**
   * A window that shows stores only once or twice has been swept, by a pass over a structure whose
   * objects lie together in any order of copying.
   */
  private static final int LOOKS_OF_A_SWEEP = 3;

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
  private final StoreBatch batch;
  private final Target target;

  /** By handle, how often a cluster's windows have shown stores. */
  private final IntList looks = new IntList();

  RecordedStores(Mutator mutator, Clusters clusters, Roster roster, IntSupplier farValue) {
    this.mutator = mutator;
    this.clusters = clusters;
    this.roster = roster;
    this.farValue = farValue;
    shapes = mutator.shapes();
    batch = StoreBatch.of(mutator);
    target = new Target(shapes, clusters, batch);
    scatters = mutator.controls().copiesDepthFirst();
    random = new SplitMix(mutator.seed());
  }

  /**
   * Takes each new cluster, and gives it the references that its sample had when it first survived.
   */
  void atBirth(RecordingReader in, int cluster) {
    ClusterRoots.put(looks, cluster, 0);
    if (!in.isWatched()) {
      return;
    }
    target.aimAt(cluster);
    long end = clusters.sizeBytes(cluster);
    for (int i = 0; i < in.stores().size(); i++) {
      int store = in.stores().get(i);
      int value = tokenAged(in.birth(), Store.ageBytes(Math.max(Store.YOUNG, Store.value(store))));
      for (long at = start(store); value != Refs.NULL && at < end; at += windowBytes(in)) {
        target.store(at, Store.YOUNG, value);
      }
    }
    batch.flush();
  }

  /** Takes the stores that the reader has just found. Some may wait for {@link #flush}. */
  void replay(RecordingReader in) {
    // A window outlives its sample, since the objects around that need not have died with it.
    int place = roster.placeOfWatched(in.watchedSample());
    if (place == Roster.NOBODY) {
      return;
    }
    int cluster = roster.handleAt(place);
    long memberBytes = shapes.sizeBytes(clusters.memberShape(cluster));
    int parts = Store.parts(memberBytes);
    long partBytes = clusters.sizeBytes(cluster) / parts;
    long from = in.part() % parts * partBytes;
    looks.set(cluster, Math.min(LOOKS_OF_A_SWEEP, looks.get(cluster)) + 1);
    boolean scattered =
        scatters && memberBytes <= BLOCK_BYTES && looks.get(cluster) > LOOKS_OF_A_SWEEP;
    for (int i = 0; i < in.stores().size(); i++) {
      int store = in.stores().get(i);
      int kind = Store.value(store);
      int value = valueFor(kind, in.clock());
      if (roster.handleAt(place) == Roster.NOBODY) {
        // Allocating the value has caused a collection, which cleared a soft reference.
        break;
      }
      if (scattered) {
        long repeats = Math.ceilDiv(partBytes - start(store), windowBytes(in));
        scatter(in, place, store, repeats, value);
        continue;
      }
      target.aimAt(cluster);
      for (long at = start(store); at < partBytes; at += windowBytes(in)) {
        target.store(from + at, kind, value);
      }
    }
  }

  void flush() {
    batch.flush();
  }

  private static long start(int store) {
    return (long) Store.block(store) * BLOCK_BYTES;
  }

  private static long windowBytes(RecordingReader in) {
    return (long) in.windowBlocks() * BLOCK_BYTES;
  }

  private int valueFor(int kind, long clock) {
    if (kind < Store.YOUNG) {
      return (kind & Store.FAR) == 0 ? Refs.NULL : farValue.getAsInt();
    }
    int token = tokenAged(clock, Store.ageBytes(kind));
    if (token != Refs.NULL) {
      return token;
    }
    batch.flush();
    return clusters.newToken();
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
   * stored place gets a cluster of its age, and a block in each equal stretch of that, always the
   * same. One cluster for all its repeats saves most of their misses in the TLB.
   */
  private void scatter(RecordingReader in, int place, int store, long repeats, int value) {
    SplitMix draws = new SplitMix(in.watchedSample() << 24 ^ (start(store) + Store.place(store)));
    int host = roster.handleAt(place);
    for (int i = 0; i < SCATTER_TRIES; i++) {
      int drawn =
          roster.handleAt(
              place + (int) (draws.fraction() * SCATTER_CLUSTERS) - SCATTER_CLUSTERS / 2);
      if (drawn != Roster.NOBODY && shapes.sizeBytes(clusters.memberShape(drawn)) <= BLOCK_BYTES) {
        host = drawn;
        break;
      }
    }
    target.aimAt(host);
    double stretchBytes = (double) clusters.sizeBytes(host) / (double) repeats;
    for (long i = 0; i < repeats; i++) {
      long at = (long) (((double) i + draws.fraction()) * stretchBytes);
      target.store(at & -BLOCK_BYTES, Store.value(store), value);
    }
  }

  long made() {
    return batch.made();
  }

  void close() {
    looks.clear();
  }
}
