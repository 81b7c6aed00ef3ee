package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Places the deaths of the structures that were dropped at once. Such a structure's old part, dead
 * but not collected, then keeps its young part alive (nepotism), so a replay must know that the two
 * belong together.
 *
 * <p>The drop is put half way between its bounds, but no later than the next structure begins to
 * grow, unless the live size was growing already. Otherwise the two would make a peak that nothing
 * has shown.
 */
final class Collapses {

  /** New survivors of this share of the live size are a program's ordinary turnover. */
  private static final double TURNOVER = 0.02;

  private static final class Collapse {
    final long from;
    long lastAlive;
    long nextBegins = Long.MAX_VALUE;
    double roomBytes;

    Collapse(long from, double roomBytes) {
      this.from = from;
      this.roomBytes = roomBytes;
      lastAlive = from;
    }
  }

  /** By the time of the collection that showed it. */
  private final NavigableMap<Long, Collapse> collapses = new TreeMap<>();

  Collapses(List<FullCollection> collections, Bursts bursts) {
    for (int i = 1; i < collections.size(); i++) {
      FullCollection before = collections.get(i - 1);
      FullCollection after = collections.get(i);
      if (bursts.isShownBy(i)) {
        FullCollection earlier = collections.get(Math.max(0, i - 2));
        double growth =
            (double) Math.max(0, before.liveBytes() - earlier.liveBytes())
                / (double) Math.max(1, before.clock() - earlier.clock());
        double roomBytes =
            TURNOVER * before.liveBytes() + growth * (double) (after.clock() - before.clock());
        collapses.put(after.clock(), new Collapse(before.clock(), roomBytes));
      }
    }
  }

  /** Whether the sample lived long enough to be promoted, and died in a collapse. */
  boolean took(Observation sample) {
    return sample.alive() - sample.birth() > Orders.SPACE_BYTES
        && collapses.containsKey(sample.dead());
  }

  /**
   * Whether it is likely to have: a full collection promoted it while it was young, and so ended
   * the proofs of its life, but one that has been drawn for it is long.
   */
  boolean took(Observation sample, long drawnLifetime) {
    Collapse collapse = collapses.get(sample.dead());
    return collapse != null && sample.birth() < collapse.from && drawnLifetime > Orders.SPACE_BYTES;
  }

  /** Every sample must come here, in order of birth, before any {@link #timeOf}. */
  void add(Observation sample) {
    if (took(sample)) {
      Collapse collapse = Objects.requireNonNull(collapses.get(sample.dead()));
      // A young collection proves nothing here, since the dead old part holds the young one.
      collapse.lastAlive = Math.max(collapse.lastAlive, sample.birth());
    }
    Map.Entry<Long, Collapse> next = collapses.higherEntry(sample.birth());
    if (next != null && sample.birth() >= next.getValue().from && sample.dead() > next.getKey()) {
      Collapse collapse = next.getValue();
      collapse.roomBytes -= (double) sample.weight();
      if (collapse.roomBytes < 0) {
        collapse.nextBegins = Math.min(collapse.nextBegins, sample.birth());
      }
    }
  }

  /** When the structure that {@link #took} this sample was dropped. */
  long timeOf(Observation sample) {
    Collapse collapse = Objects.requireNonNull(collapses.get(sample.dead()));
    long halfWay = (collapse.lastAlive + sample.dead()) / 2;
    return Math.max(collapse.lastAlive, Math.min(halfWay, collapse.nextBegins));
  }
}
