package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Orders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds where a large structure was dropped at once: the live set shrinks sharply between two full
 * collections. Its old part, dead but not collected, then keeps its young part alive (nepotism), so
 * a replay must know that the two belong together.
 */
final class Collapses {
  private static final double MOST_THAT_REMAINS = 2.0 / 3;

  /** By the time of the collection that showed the collapse, the last proof of life within it. */
  private final Map<Long, Long> lastAlive = new HashMap<>();

  Collapses(List<FullCollection> collections) {
    for (int i = 1; i < collections.size(); i++) {
      FullCollection before = collections.get(i - 1);
      FullCollection after = collections.get(i);
      // A smaller drop than a survivor space could be a program's ordinary ups and downs.
      if (after.liveBytes() < MOST_THAT_REMAINS * before.liveBytes()
          && before.liveBytes() - after.liveBytes() > Orders.SPACE_BYTES) {
        lastAlive.put(after.clock(), before.clock());
      }
    }
  }

  /** Whether the sample lived long enough to be promoted, and died in a collapse. */
  boolean took(Observation sample) {
    return sample.alive() - sample.birth() > Orders.SPACE_BYTES
        && lastAlive.containsKey(sample.dead());
  }

  /** Every sample must come here before any {@link #timeOf}. */
  void add(Observation sample) {
    if (took(sample)) {
      lastAlive.merge(sample.dead(), sample.alive(), Math::max);
    }
  }

  /** When the structure that {@link #took} this sample was dropped. */
  long timeOf(Observation sample) {
    return (lastAlive.getOrDefault(sample.dead(), sample.alive()) + sample.dead()) / 2;
  }
}
