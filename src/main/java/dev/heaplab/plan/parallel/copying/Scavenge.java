package dev.heaplab.plan.parallel.copying;

import static dev.heaplab.heap.metadata.HeapLayout.MAX_THREADS_OF_A_KIND;
import static dev.heaplab.heap.space.MutatorState.NO_ROOM;
import static dev.heaplab.heap.stats.Counter.REMEMBERED_SET_NANOS;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.barrier.RememberedSet;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.space.BumpSpace;
import dev.heaplab.plan.Safepoints;
import dev.heaplab.plan.shared.generations.Generations;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One young collection: evacuates what is live in eden and from-space. */
public final class Scavenge {
  public record Orders(
      int workers, int tenuringThreshold, long youngPlabWords, long oldPlabWords) {}

  /**
   * How it ended.
   *
   * @param succeeded if not, references are sound, but young holds the objects that found no room
   * @param survivors the objects in to-space
   * @param wastedBytes what PLABs left unused, in to-space and in old
   * @param overflowed whether to-space was too small
   */
  public record Outcome(boolean succeeded, long survivors, long wastedBytes, boolean overflowed) {}

  final HeapParts parts;
  final Generations generations;
  final Orders orders;
  final OldRoots oldRoots;
  final Destination toSurvivor;
  final Destination toOld;

  public Scavenge(
      HeapParts parts, Generations generations, RememberedSet remembered, Orders orders) {
    this.parts = parts;
    this.generations = generations;
    this.orders = orders;
    long top = generations.old.space.top();
    oldRoots =
        parts.barrierKind().usesCards()
            ? new StripedCards(parts, top)
            : new GreyHolders(parts, remembered, top);
    BumpSpace to = generations.young.to();
    toSurvivor =
        new Destination(
            parts,
            bytes -> bytes <= to.freeBytes() ? to.bump(bytes) : NO_ROOM,
            false,
            orders.youngPlabWords);
    toOld = new Destination(parts, generations.old::allocate, true, orders.oldPlabWords);
  }

  public Outcome run(Safepoints safepoints) {
    boolean racing = safepoints.markersHaveThreads();
    Memory memory = racing ? parts.memory().ordered() : parts.memory();
    List<ScavengeWorker> workers =
        IntStream.range(0, orders.workers)
            .mapToObj(i -> Participant.of(parts.heap(), memory, MAX_THREADS_OF_A_KIND + i))
            .map(self -> new ScavengeWorker(self, this))
            .toList();
    WorkStealing stealing = new WorkStealing(workers, safepoints);
    if (workers.size() == 1) {
      scanRoots(workers.getFirst(), 0);
    } else if (racing) {
      safepoints.runWorkers(
          workers.size(), i -> stealing.work(i, () -> scanRoots(workers.get(i), i)));
    } else {
      safepoints.runWorkers(workers.size(), i -> scanRoots(workers.get(i), i));
      stealing.takeTurns();
    }
    return finish(workers);
  }

  private void scanRoots(ScavengeWorker worker, int index) {
    if (index == 0) {
      roots(false).forEach(statics -> statics.forEach(worker::visitStatic));
      worker.drainBetweenRoots();
    }
    long start = System.nanoTime();
    oldRoots.scan(worker, index, orders.workers);
    worker.self.counters().add(REMEMBERED_SET_NANOS, System.nanoTime() - start);
    if (index == orders.workers - 1) {
      roots(true).forEach(thread -> thread.update(worker::forwardRoot));
      worker.drainBetweenRoots();
    }
  }

  private Stream<Roots> roots(boolean ofThreads) {
    return parts.roots().strongForYoung().stream()
        .filter(roots -> roots.isThreadRoots() == ofThreads);
  }

  private Outcome finish(List<ScavengeWorker> workers) {
    roots(false).forEach(statics -> statics.update(generations::fate));
    generations.sweepWeakRootsAfterScavenge();
    workers.forEach(ScavengeWorker::retirePlabs);
    boolean failed = false;
    for (ScavengeWorker worker : workers) {
      failed |= worker.restoreStranded();
      oldRoots.finish(worker.self);
      parts.ledger().absorb(worker.self.counters());
    }
    return new Outcome(
        !failed,
        workers.stream().mapToLong(ScavengeWorker::survivors).sum(),
        toSurvivor.wastedBytes() + toOld.wastedBytes(),
        workers.stream().anyMatch(ScavengeWorker::overflowed));
  }
}
