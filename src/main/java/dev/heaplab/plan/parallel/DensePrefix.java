package dev.heaplab.plan.parallel;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.Bitmap;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.plan.shared.SlidingCompaction;
import dev.heaplab.plan.shared.generations.CompactionRules;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.plan.shared.generations.OldGeneration;
import java.util.List;

/**
 * Parallel's full collections leave the bottom of old in place, in whole regions, for as long as
 * little of it is dead. What does not fit where the rest slides to stays in its own space.
 */
final class DensePrefix {
  private static final long REGION_BYTES = 512 << 10;

  /**
   * Up to JDK 21, this full collection is maximal too, since start-up's data is settled by then.
   */
  private static final int FIRST_MAXIMAL = 3;

  /** Up to JDK 21, the dead space that may stay follows a bell curve over old's density. */
  private static final double BELL_MEAN = 0.5;

  private static final double BELL_DEVIATION = 0.8;

  /** And moving a live byte counts as this much dearer than leaving it. */
  private static final double MOVING_COST = 1.25;

  private final HeapParts parts;
  private final Generations generations;
  private final OldGeneration old;
  private final ParallelSettings settings;
  private long collections;
  private long lastMaximal;

  DensePrefix(HeapParts parts, Generations generations, ParallelSettings settings) {
    this.parts = parts;
    this.generations = generations;
    this.settings = settings;
    old = generations.old;
    collections = settings.baseline() == null ? 0 : 1;
    lastMaximal = collections;
  }

  /** For one collection. A maximal one keeps only the regions that are wholly live. */
  CompactionRules rules(boolean maximal) {
    return new CompactionRules() {
      @Override
      public void prepare(SlidingCompaction compaction) {
        compaction.keepAges();
        keep(compaction, old.space.start() + regions(compaction.live(), maximal) * REGION_BYTES);
      }

      @Override
      public BumpSpace spill(BumpSpace full, BumpSpace source) {
        return source;
      }
    };
  }

  private int regions(Bitmap live, boolean maximal) {
    long[] deadBytes = deadBytesOfWholeRegions(live);
    int dense = 0;
    while (dense < deadBytes.length && deadBytes[dense] == 0) {
      dense++;
    }
    collections++;
    if (maximal
        || dense == deadBytes.length
        || collections - lastMaximal > settings.maxCompactionInterval()
        || (settings.jdk() <= 21 && collections == FIRST_MAXIMAL)
        || liveBytes(live, generations.inCompactionOrder()) > old.space.capacityBytes()) {
      lastMaximal = collections;
      return dense;
    }
    return settings.jdk() <= 21
        ? bestReclaiming(deadBytes, dense, liveBytes(live, List.of(old.space)))
        : withinDeadRatio(deadBytes, dense);
  }

  /** Those below the one that holds old's top. */
  private long[] deadBytesOfWholeRegions(Bitmap live) {
    long[] deadBytes = new long[(int) (old.space.usedBytes() / REGION_BYTES)];
    for (int region = 0; region < deadBytes.length; region++) {
      long end = old.space.start() + (region + 1) * REGION_BYTES;
      long start = Math.max(end - REGION_BYTES, old.permanentEnd);
      deadBytes[region] = start < end ? end - start - live.setBytes(start, end) : 0;
    }
    return deadBytes;
  }

  private long liveBytes(Bitmap live, List<BumpSpace> spaces) {
    long bytes = old.permanentEnd - old.space.start();
    for (BumpSpace space : spaces) {
      bytes += live.setBytes(Math.max(space.start(), old.permanentEnd), space.top());
    }
    return bytes;
  }

  private int withinDeadRatio(long[] deadBytes, int dense) {
    long allowed = (long) ((double) old.space.capacityBytes() * (settings.deadRatio() / 100.0));
    int regions = dense;
    while (regions < deadBytes.length && (allowed -= deadBytes[regions]) >= 0) {
      regions++;
    }
    return regions;
  }

  /** Among the prefixes with little enough dead space, the one that frees most for its work. */
  private int bestReclaiming(long[] deadBytes, int dense, long liveBytes) {
    double capacity = (double) old.space.capacityBytes();
    double allowed =
        capacity * (bell((double) liveBytes / capacity) - bell(1) + settings.deadRatio() / 100.0);
    int best = dense;
    double bestYield = 0;
    long keptDead = 0;
    for (int regions = dense; regions < deadBytes.length && keptDead < allowed; regions++) {
      double keptLive = (double) (regions * REGION_BYTES - keptDead);
      double freed = (double) (old.space.usedBytes() - liveBytes - keptDead);
      double yield = freed / (keptLive + MOVING_COST * ((double) liveBytes - keptLive));
      if (yield > bestYield) {
        best = regions;
        bestYield = yield;
      }
      keptDead += deadBytes[regions];
    }
    return best;
  }

  private static double bell(double density) {
    double deviations = (density - BELL_MEAN) / BELL_DEVIATION;
    return StrictMath.exp(-deviations * deviations / 2)
        / (BELL_DEVIATION * StrictMath.sqrt(2 * Math.PI));
  }

  /** Makes the dead space below {@code end} fillers. */
  private void keep(SlidingCompaction compaction, long end) {
    long lastWord = end - Refs.WORD_BYTES;
    // A filler that began at the last word would be smaller than any object, and so takes one more.
    if (!parts.heap().layout().compactHeaders()
        && lastWord >= old.permanentEnd
        && end < old.space.top()
        && !compaction.live().get(lastWord)
        && parts.heap().bot().blockStart(parts.memory(), new Counters(), lastWord) == lastWord) {
      compaction.keepDeadSpace(old.permanentEnd, lastWord);
      compaction.keepDeadSpace(lastWord, end + Refs.WORD_BYTES);
    } else if (end > old.permanentEnd) {
      compaction.keepDeadSpace(old.permanentEnd, end);
    }
  }
}
