package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Handles;
import java.util.TreeMap;

/**
 * Links the clusters that die together, from older to younger. When such a structure dies astride
 * old and young, its old part keeps its young part alive, as in the program.
 */
final class Structures {
  /** In place of a death, for the two chains whose clusters die one by one. */
  static final long CHAIN = Long.MAX_VALUE;

  static final long LIST = CHAIN - 1;

  /** Far more than a program has at one time; further ones go unlinked. */
  private static final int MAX_OPEN = 1024;

  private final Mutator mutator;
  private final Clusters clusters;
  private final Handles tails;

  /** By the time of its death, the handle of each structure's youngest spine. */
  private final TreeMap<Long, Integer> open = new TreeMap<>();

  Structures(Mutator mutator, Clusters clusters) {
    this.mutator = mutator;
    this.clusters = clusters;
    tails = new Handles(mutator.roots().create(Roots.Kind.STATICS));
  }

  /** Adds a new cluster that has a spine. */
  void join(long death, int cluster) {
    int tail = clusters.head(cluster);
    Integer last = open.get(death);
    if (last != null) {
      mutator.storeElement(tails.get(last), Spine.LINK, tail);
      tails.set(last, tail);
    } else if (open.size() < MAX_OPEN) {
      open.put(death, tails.add(tail));
    }
  }

  void advanceTo(long clock) {
    while (!open.isEmpty() && open.firstKey() <= clock) {
      close(open.firstKey());
    }
  }

  /** No more clusters join this structure. */
  void close(long death) {
    Integer last = open.remove(death);
    if (last != null) {
      tails.release(last);
    }
  }
}
