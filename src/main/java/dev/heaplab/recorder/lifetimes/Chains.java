package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableSet;
import java.util.stream.IntStream;

/**
 * Tells, for each class, which kind of structure its nepotism comes from. In a linked list it feeds
 * itself while links keep coming. Elsewhere, as with an array and its elements, it ends with the
 * structure.
 *
 * <p>A full collection promotes whatever structure is current, and so starts the nepotism. That of
 * a list then goes on until the next one, where that of another structure soon stops.
 */
final class Chains {
  /** With this share of nepotism, a class that has references is the link of a list. */
  private static final double LEAST_SHARE_OF_A_LINK = 0.8;

  /** Births spread evenly between two full collections lie half way, on average. */
  private static final double LEAST_MEAN_PHASE = 0.35;

  /** Chance all but never leaves a gap of so many mean distances between a list's sampled links. */
  private static final int GAP_DISTANCES = 20;

  private final NavigableSet<Long> fulls;
  private final List<ObjectClass> classes;
  private final List<Mortality> mortalities;
  private final double[] phases;
  private final long[] counts;
  private final boolean anyLink;
  private final LongSummaryStatistics linkBirths = new LongSummaryStatistics();

  // While samples are placed.
  private long listEnd;
  private long chainEnd;

  Chains(NavigableSet<Long> fulls, List<ObjectClass> classes, List<Mortality> mortalities) {
    this.fulls = fulls;
    this.classes = classes;
    this.mortalities = mortalities;
    phases = new double[classes.size()];
    counts = new long[classes.size()];
    anyLink = IntStream.range(0, classes.size()).anyMatch(this::isLink);
  }

  /** Without a link there is no list, and no evidence is needed. */
  boolean needsEvidence() {
    return anyLink;
  }

  /** Takes a sample that dead objects kept alive. */
  void add(Observation sample) {
    if (isLink(sample.classIndex())) {
      linkBirths.accept(sample.birth());
    }
    Long before = fulls.floor(sample.birth());
    Long after = fulls.higher(sample.birth());
    if (before != null && after != null) {
      phases[sample.classIndex()] += (double) (sample.birth() - before) / (double) (after - before);
      counts[sample.classIndex()]++;
    }
  }

  /**
   * Puts such a sample into the list or the chain, after every {@link #add} and in order of birth.
   * A list ends when its links stop coming: a structure that is built in a burst and then dropped
   * looks like one while it grows, but holds nothing of the next burst.
   */
  Fate place(Observation sample, long lifetime, RecordingWriter out) throws IOException {
    long birth = sample.birth();
    if (isLink(sample.classIndex())) {
      if (birth >= listEnd) {
        out.newList();
      }
      listEnd = birth + longestGap();
    }
    if (birth < listEnd && isInList(sample.classIndex())) {
      return Fate.IN_LIST;
    }
    // A structure that is no list is taken to last as long as its first member.
    if (birth >= chainEnd) {
      chainEnd = birth + lifetime;
      out.newChain();
    }
    return Fate.IN_CHAIN;
  }

  private long longestGap() {
    long count = linkBirths.getCount();
    long distance = count < 2 ? 0 : (linkBirths.getMax() - linkBirths.getMin()) / (count - 1);
    return Math.max(Orders.SPACE_BYTES, GAP_DISTANCES * distance);
  }

  /** Whether the class is a list's link, or what one holds. */
  boolean isInList(int classIndex) {
    return isLink(classIndex)
        || (counts[classIndex] > 0
            && phases[classIndex] >= LEAST_MEAN_PHASE * (double) counts[classIndex]);
  }

  private boolean isLink(int classIndex) {
    ObjectClass type = classes.get(classIndex);
    return (type.slots() > 0 || type.kind() == ObjectClass.Kind.REFERENCE_ARRAY)
        && mortalities.get(classIndex).shareOfNepotism() >= LEAST_SHARE_OF_A_LINK;
  }
}
