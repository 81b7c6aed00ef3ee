package dev.heaplab.simulation;

import dev.heaplab.collector.Collector;
import dev.heaplab.collector.FreeSpace;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one run did: counts only, so that in deterministic mode it is the same on any machine.
 *
 * @param freeSpace what the last sweep left, on a concurrent heap
 * @param workload the workload's own counts
 */
public record RunResult(
    long allocatedObjects,
    long allocatedBytes,
    long referenceStores,
    long youngCollections,
    long promotionFailures,
    long fullCollections,
    long promotedBytes,
    long survivorCopiedBytes,
    long reclaimedBytes,
    long oldUsedBytes,
    long verifiedCollections,
    Cards cards,
    Bot bot,
    Cells cells,
    Barrier barrier,
    Marking marking,
    @Nullable FreeSpace freeSpace,
    Map<String, Long> workload,
    List<Map<String, CellView>> inspections,
    List<MarkStep> markSteps) {

  /** {@code dirtied} counts the barrier's stores to the card table. */
  public record Cards(long dirtied, long scanned, long scannedBytes) {}

  /** Lookups in the block offset table, and the back-skips that they followed. */
  public record Bot(long lookups, long hops, List<HopBucket> hopHistogram) {
    static Bot of(Counters counts) {
      List<Long> lookups = counts.lookupsByHops();
      List<HopBucket> buckets =
          IntStream.range(0, lookups.size())
              .mapToObj(
                  i ->
                      new HopBucket(
                          i < Counters.HOP_BOUNDS.size() ? Counters.HOP_BOUNDS.get(i) : null,
                          lookups.get(i)))
              .toList();
      return new Bot(counts.botLookups(), counts.botHops, buckets);
    }
  }

  /** The lookups with more hops than the bucket before, up to {@code maxHops} if there is one. */
  public record HopBucket(@Nullable Integer maxHops, long lookups) {}

  /** {@code regreyed} counts transitions from black to {@code OldGrey}. */
  public record Cells(long regreyed, List<Transition> transitions) {
    static Cells of(Counters counts) {
      List<Transition> transitions = new ArrayList<>();
      for (CellState from : CellState.ALL) {
        for (CellState to : CellState.ALL) {
          if (counts.transitions(from, to) > 0) {
            transitions.add(
                new Transition(from.apiName(), to.apiName(), counts.transitions(from, to)));
          }
        }
      }
      return new Cells(counts.regreyed(), transitions);
    }
  }

  /** How often cells went from one state to another. */
  public record Transition(String from, String to, long count) {}

  /** The mutators' work beyond the barrier's fast path. */
  public record Barrier(long slowPaths, long fences) {}

  /** The collector's tracing. Rescans are of objects that a barrier recorded. */
  public record Marking(
      long markedObjects, long rescannedObjects, long rescannedSlots, long fences) {}

  /** The object that a script's {@code mark_step} scanned; all null if none was grey. */
  public record MarkStep(@Nullable String id, @Nullable Long offset, @Nullable String state) {}

  static RunResult of(Counters counts, Collector collector, Report report) {
    return new RunResult(
        counts.allocatedObjects,
        counts.allocatedBytes,
        counts.referenceStores,
        counts.youngCollections,
        counts.promotionFailures,
        counts.fullCollections,
        counts.promotedBytes,
        counts.survivorCopiedBytes,
        counts.reclaimedBytes,
        collector.oldUsedBytes(),
        counts.verifiedCollections,
        new Cards(counts.cardsDirtied, counts.cardsScanned, counts.cardBytesScanned),
        Bot.of(counts),
        Cells.of(counts),
        new Barrier(counts.barrierSlowPaths, counts.barrierFences),
        new Marking(
            counts.markedObjects,
            counts.rescannedObjects,
            counts.rescannedSlots,
            counts.markerFences),
        collector.freeSpace().orElse(null),
        report.counts(),
        report.inspections(),
        report.markSteps());
  }
}
