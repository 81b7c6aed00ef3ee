package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the full collections that show a structure to have been dropped at once, by any of three
 * signs. The last two find small structures too, and those whose successor has begun to grow.
 *
 * <ul>
 *   <li>The live size has shrunk sharply.
 *   <li>It has shrunk somewhat, and nearly all that was going to die has.
 *   <li>Most of that has died, and far more of it than its ages explain.
 * </ul>
 */
final class Bursts {
  private static final double MOST_THAT_REMAINS = 2.0 / 3;
  private static final double LEAST_SHARE_THAT_DIES = 0.5;
  private static final double NEARLY_ALL = 0.75;
  private static final double LEAST_DROP = 0.2;
  private static final double LEAST_OVER_EXPECTED = 1.3;
  private static final long LEAST_UNEXPECTED_BYTES = 1 << 20;

  /** Only so many collections of each life count, which bounds the work. */
  private static final int MOST_COLLECTIONS = 32;

  private final List<FullCollection> fulls;
  private final NavigableMap<Long, Integer> indexByTime = new TreeMap<>();

  // By collection, of the samples that the one before found alive. At risk are those that die
  // some time, but the expectation is of all, or the run's last deaths would always exceed it.
  private final long[] atRiskBytes;
  private final long[] deadBytes;
  private final double[] expectedBytes;

  Bursts(List<FullCollection> fulls) {
    this.fulls = fulls;
    IntStream.range(0, fulls.size()).forEach(i -> indexByTime.putIfAbsent(fulls.get(i).clock(), i));
    atRiskBytes = new long[fulls.size()];
    deadBytes = new long[fulls.size()];
    expectedBytes = new double[fulls.size()];
  }

  void add(Observation sample, Mortality mortality) {
    Map.Entry<Long, Integer> first =
        sample.proofs() == 0 ? null : indexByTime.higherEntry(sample.birth());
    if (first == null) {
      return;
    }
    int end = Math.min(fulls.size(), first.getValue() + MOST_COLLECTIONS);
    for (int i = first.getValue() + 1; i < end && fulls.get(i - 1).clock() < sample.dead(); i++) {
      long from = fulls.get(i - 1).clock();
      long to = fulls.get(i).clock();
      atRiskBytes[i] += sample.dead() == Observation.NEVER ? 0 : sample.weight();
      deadBytes[i] += sample.dead() <= to ? sample.weight() : 0;
      expectedBytes[i] +=
          (double) sample.weight()
              * mortality.chanceToDie(from - sample.birth(), to - sample.birth());
    }
  }

  /** Whether there was one between the full collection of this index and the one before. */
  boolean isShownBy(int index) {
    long before = fulls.get(index - 1).liveBytes();
    long after = fulls.get(index).liveBytes();
    // A smaller drop than a survivor space could be a program's ordinary ups and downs.
    boolean shrank =
        (double) after < MOST_THAT_REMAINS * (double) before && before - after > Orders.SPACE_BYTES;
    double dead = (double) deadBytes[index];
    boolean turnedOver =
        dead >= NEARLY_ALL * (double) atRiskBytes[index]
            && (double) (before - after)
                >= Math.max(2 * LEAST_UNEXPECTED_BYTES, LEAST_DROP * (double) before);
    return shrank
        || turnedOver
        || (dead >= LEAST_SHARE_THAT_DIES * (double) atRiskBytes[index]
            && dead >= LEAST_OVER_EXPECTED * expectedBytes[index]
            && dead - expectedBytes[index] >= LEAST_UNEXPECTED_BYTES);
  }
}
