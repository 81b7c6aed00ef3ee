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
  /** In place of a death, for the chain whose clusters die one by one. */
  static final long CHAIN = Long.MAX_VALUE;

  /** Far more than a program has at one time; further ones go unlinked. */
  private static final int MAX_OPEN = 1024;

  private final Mutator mutator;
  private final Clusters clusters;
  private final Handles tails;

  /** By the time of its death, the handle of each structure's youngest tail. */
  private final TreeMap<Long, Integer> open = new TreeMap<>();

  Structures(Mutator mutator, Clusters clusters) {
    this.mutator = mutator;
    this.clusters = clusters;
    tails = new Handles(mutator.roots().create(Roots.Kind.STATICS));
  }

  /** Adds a new cluster, whose cursor must still be at its tail. */
  void join(long death, int cluster) {
    int tail = clusters.cursor(cluster);
    Integer last = open.get(death);
    if (last != null) {
      mutator.store(tails.get(last), 0, clusters.head(cluster));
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
