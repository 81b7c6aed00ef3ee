package dev.heaplab.heap;

import java.util.Arrays;
import java.util.List;

/** Counts in plain fields. Each thread has its own, and adds them to the heap's at safepoints. */
public final class Counters {
  /** The upper bounds of the hop histogram's buckets. One more bucket takes the rest. */
  public static final List<Integer> HOP_BOUNDS = List.of(0, 1, 2, 4, 8, 16, 32, 64);

  private static final int STATES = CellState.ALL.size();

  public long allocatedObjects;
  public long allocatedBytes;
  public long referenceStores;

  /** Stores that left the barrier's fast path. */
  public long barrierSlowPaths;

  public long barrierFences;
  public long markerFences;

  /** Card stores executed by the barrier, whether or not the card was dirty already. */
  public long cardsDirtied;

  public long cardsScanned;
  public long cardBytesScanned;

  /** Objects scanned again because a barrier recorded a store into them. */
  public long rescannedObjects;

  public long rescannedSlots;
  public long markedObjects;
  public long promotedBytes;
  public long survivorCopiedBytes;
  public long reclaimedBytes;

  /** Successful ones only. */
  public long youngCollections;

  public long promotionFailures;
  public long fullCollections;
  public long verifiedCollections;
  public long botHops;

  /** Time spent on the remembered set: a measurement, unlike everything else here. */
  public long rememberedSetNanos;

  private final long[] lookupsByHops = new long[HOP_BOUNDS.size() + 1];
  private final long[] transitions = new long[STATES * STATES];

  void botLookup(int hops) {
    int bucket = hops == 0 ? 0 : 1 + Integer.SIZE - Integer.numberOfLeadingZeros(hops - 1);
    lookupsByHops[Math.min(bucket, lookupsByHops.length - 1)]++;
    botHops += hops;
  }

  public long botLookups() {
    return Arrays.stream(lookupsByHops).sum();
  }

  /** The lookups in each bucket of {@link #HOP_BOUNDS}. */
  public List<Long> lookupsByHops() {
    return Arrays.stream(lookupsByHops).boxed().toList();
  }

  public void transition(CellState from, CellState to, long count) {
    transitions[from.code() * STATES + to.code()] += count;
  }

  public long transitions(CellState from, CellState to) {
    return transitions[from.code() * STATES + to.code()];
  }

  /** Transitions from black to {@code OldGrey}. */
  public long regreyed() {
    return transitions(CellState.NEW_BLACK, CellState.OLD_GREY)
        + transitions(CellState.OLD_BLACK, CellState.OLD_GREY);
  }

  /** Adds these counts to a total, and starts again from zero. */
  public void moveTo(Counters total) {
    total.add(this, 1);
    add(this, -1);
  }

  public Counters copy() {
    Counters copy = new Counters();
    copy.add(this, 1);
    return copy;
  }

  /** What has been counted since an earlier copy was made. */
  public Counters since(Counters earlier) {
    Counters difference = copy();
    difference.add(earlier, -1);
    return difference;
  }

  private void add(Counters other, int factor) {
    allocatedObjects += factor * other.allocatedObjects;
    allocatedBytes += factor * other.allocatedBytes;
    referenceStores += factor * other.referenceStores;
    barrierSlowPaths += factor * other.barrierSlowPaths;
    barrierFences += factor * other.barrierFences;
    markerFences += factor * other.markerFences;
    cardsDirtied += factor * other.cardsDirtied;
    cardsScanned += factor * other.cardsScanned;
    cardBytesScanned += factor * other.cardBytesScanned;
    rescannedObjects += factor * other.rescannedObjects;
    rescannedSlots += factor * other.rescannedSlots;
    markedObjects += factor * other.markedObjects;
    promotedBytes += factor * other.promotedBytes;
    survivorCopiedBytes += factor * other.survivorCopiedBytes;
    reclaimedBytes += factor * other.reclaimedBytes;
    youngCollections += factor * other.youngCollections;
    promotionFailures += factor * other.promotionFailures;
    fullCollections += factor * other.fullCollections;
    verifiedCollections += factor * other.verifiedCollections;
    botHops += factor * other.botHops;
    rememberedSetNanos += factor * other.rememberedSetNanos;
    Arrays.setAll(lookupsByHops, i -> lookupsByHops[i] + factor * other.lookupsByHops[i]);
    Arrays.setAll(transitions, i -> transitions[i] + factor * other.transitions[i]);
  }
}
