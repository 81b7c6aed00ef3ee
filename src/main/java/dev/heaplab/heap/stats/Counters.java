package dev.heaplab.heap.stats;

import static dev.heaplab.heap.stats.Counter.BOT_HOPS;
import static dev.heaplab.heap.stats.Counter.BOT_LOOKUPS;
import static dev.heaplab.heap.stats.Counter.REGREYED;

import dev.heaplab.heap.object.CellState;
import java.util.Arrays;
import java.util.List;

/** Plain counts. Each thread has its own, and adds them to the heap's at safepoints. */
public final class Counters {
  /** The upper bounds of the hop histogram's buckets. One more bucket takes the rest. */
  public static final List<Integer> HOP_BOUNDS = List.of(0, 1, 2, 4, 8, 16, 32, 64);

  private static final int STATES = CellState.ALL.size();
  private static final int HOP_BUCKETS = Counter.CAPACITY;
  private static final int TRANSITIONS = HOP_BUCKETS + HOP_BOUNDS.size() + 1;

  /** The counters, then the hop histogram, then a count for each pair of states. */
  private final long[] counts = new long[TRANSITIONS + STATES * STATES];

  public long get(Counter counter) {
    return counts[counter.index()];
  }

  public void increment(Counter counter) {
    counts[counter.index()]++;
  }

  public void add(Counter counter, long amount) {
    counts[counter.index()] += amount;
  }

  public void botLookup(int hops) {
    int bucket = hops == 0 ? 0 : 1 + Integer.SIZE - Integer.numberOfLeadingZeros(hops - 1);
    counts[HOP_BUCKETS + Math.min(bucket, HOP_BOUNDS.size())]++;
    increment(BOT_LOOKUPS);
    add(BOT_HOPS, hops);
  }

  /** The lookups in each bucket of {@link #HOP_BOUNDS}. */
  public List<Long> lookupsByHops() {
    return Arrays.stream(counts, HOP_BUCKETS, TRANSITIONS).boxed().toList();
  }

  public void transition(CellState from, CellState to, long count) {
    counts[TRANSITIONS + from.code() * STATES + to.code()] += count;
    if (from.isBlack() && to == CellState.OLD_GREY) {
      add(REGREYED, count);
    }
  }

  public long transitions(CellState from, CellState to) {
    return counts[TRANSITIONS + from.code() * STATES + to.code()];
  }

  /** Adds these counts to a total, and starts again from zero. */
  public void moveTo(Counters total) {
    Arrays.setAll(total.counts, i -> total.counts[i] + counts[i]);
    Arrays.fill(counts, 0);
  }

  public Counters copy() {
    return since(new Counters());
  }

  /** What has been counted since an earlier copy was made. */
  public Counters since(Counters earlier) {
    Counters difference = new Counters();
    Arrays.setAll(difference.counts, i -> counts[i] - earlier.counts[i]);
    return difference;
  }
}
