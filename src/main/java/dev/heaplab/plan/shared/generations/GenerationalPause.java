package dev.heaplab.plan.shared.generations;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.PROMOTED_BYTES;
import static dev.heaplab.heap.stats.Counter.PROMOTION_FAILURES;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.heap.stats.Counter.SURVIVOR_COPIED_BYTES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.heap.stats.Cause;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.shared.Forwarding;
import dev.heaplab.plan.shared.SlidingCompaction;
import dev.heaplab.plan.shared.SlidingCompaction.Range;
import java.util.List;

/** One pause of a {@link GenerationalCollector}: what it changes in the spaces, and its counts. */
public final class GenerationalPause {
  private final GenerationalCollector collector;
  private final HeapParts parts;
  private final Generations generations;
  private final Counters counters;
  private final CollectionTimer timer;
  private final long oldBytesBefore;
  private final long youngBytesBefore;
  private boolean failed;

  GenerationalPause(GenerationalCollector collector, CollectionKind kind, Cause cause) {
    this.collector = collector;
    parts = collector.parts;
    generations = collector.generations;
    counters = parts.self().counters();
    oldBytesBefore = generations.old.space.usedBytes();
    youngBytesBefore = generations.young.usedBytes();
    timer =
        new CollectionTimer(kind, cause, parts, collector.spaces(), collector.crew().observer());
  }

  public CollectionTimer timer() {
    return timer;
  }

  /** By how much old has become fuller, fillers included. */
  public long promotedBytes() {
    return generations.old.space.usedBytes() - oldBytesBefore;
  }

  /**
   * Ends a scavenge that has found room for everything.
   *
   * @param survivors the objects in to-space
   * @param wastedBytes the fillers that it left in to-space and in old
   */
  public void scavenged(long survivors, long wastedBytes) {
    YoungGeneration young = generations.young;
    young.eden.clear();
    young.from().clear();
    young.swapSurvivors();
    counters.increment(YOUNG_COLLECTIONS);
    counters.add(PROMOTED_BYTES, promotedBytes());
    counters.add(SURVIVOR_COPIED_BYTES, young.from().usedBytes());
    counters.add(RECLAIMED_BYTES, freedBytes() + wastedBytes);
    parts.ledger().absorb(counters);
    parts.ledger().setPopulation(CellState.NEW_WHITE, survivors);
  }

  /** Ends one that has not. Young cannot be walked until a full collection has followed. */
  public void promotionFailed() {
    counters.increment(PROMOTION_FAILURES);
    failed = true;
  }

  private long freedBytes() {
    return oldBytesBefore + youngBytesBefore - generations.usedBytes();
  }

  /** Marks and slides both generations. */
  void compact(CompactionRules rules, Runnable poll) {
    OldGeneration old = generations.old;
    List<BumpSpace> spaces = generations.inCompactionOrder();
    List<Range> ranges =
        spaces.stream()
            .map(space -> new Range(Math.max(space.start(), old.permanentEnd), space.top()))
            .toList();
    SlidingCompaction compaction = new SlidingCompaction(parts, ranges, old.reservedEnd());
    compaction.mark(poll);
    timer.endPhase("mark");

    rules.prepare(compaction);
    Forwarding forwarding = compaction.plan();
    spaces.forEach(BumpSpace::clear);
    old.space.setTop(old.permanentEnd);
    BumpSpace destination = old.space;
    for (int i = 0; i < ranges.size(); i++) {
      long rest = ranges.get(i).from();
      long end = ranges.get(i).to();
      while ((rest = forwarding.pack(rest, end, destination)) < end) {
        destination = rules.spill(destination, spaces.get(i));
      }
    }
    timer.endPhase("plan");

    compaction.slide(forwarding, (_, _) -> {});
    collector.remembered.rebuild(old.space, generations.young.usedBytes() == 0);
    timer.endPhase("compact");
    counters.increment(FULL_COLLECTIONS);
    counters.add(RECLAIMED_BYTES, freedBytes());
  }

  /** What it has done, for a policy that must know its price. */
  public CollectionRecord soFar() {
    parts.ledger().absorb(counters);
    return timer.soFar(collector);
  }

  public void end() {
    parts.ledger().absorb(counters);
    timer.finish(collector);
    if (!failed) {
      collector.crew().observer().reached(Moment.AFTER_COLLECTION);
    }
  }
}
