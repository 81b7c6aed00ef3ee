package dev.heaplab.plan.g1.marking;

import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.Crew;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.shared.ModelledClock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One cycle of marking, from its concurrent start to its remark. */
public final class MarkingCycle {
  /**
   * At the usual prices and rate of allocation, mutators allocate this many bytes for each byte of
   * headers and slots that the markers visit.
   */
  private static final int ALLOCATION_PER_WORK = 2;

  private static final int PACKET_ENTRIES = 255;

  private final G1Heap heap;
  private final SnapshotMarker pauseMarker;
  private final long startedAtBytes;
  private final double startedAtMillis;
  private final double millisPerWork;
  private final AtomicLong work = new AtomicLong();
  private final Set<Integer> busyMarkers = ConcurrentHashMap.newKeySet();
  private final Map<Participant, Integer> sizesAfterFiltering = new ConcurrentHashMap<>();
  private List<SnapshotMarker> markers = List.of();
  private long startedAtNanos;

  /** While a script steps the cycle, its markers stand still. */
  private volatile boolean stepping;

  /** Takes the snapshot, after a pause that has set each region's TAMS and then evacuated. */
  public MarkingCycle(G1Heap heap, long allocatedBytes, ModelledClock clock, boolean stepping) {
    this.heap = heap;
    this.stepping = stepping;
    startedAtBytes = allocatedBytes;
    startedAtMillis = clock.mutatorMillis();
    millisPerWork =
        MutatorTime.ASSUMED.millisAt(ALLOCATION_PER_WORK)
            * clock.pricing().markingMillisPerByte()
            / Pricing.usual().markingMillisPerByte();
    pauseMarker = new SnapshotMarker(heap.tables, heap.regions, heap.parts.self());
    for (Region region : heap.regions) {
      if (region.tams > region.bottom) {
        heap.marks.clearCells(region.bottom, region.tams - Refs.WORD_BYTES);
      }
    }
    heap.parts.setPhase(MarkingPhase.FULL);
    heap.parts.roots().strong().forEach(roots -> roots.forEach(pauseMarker::claim));
    // The root regions: what that pause copied is live without being marked, and so is never
    // scanned.
    for (Region region : heap.regions) {
      heap.memory.stopIfAbandoned();
      heap.forEachSlot(
          region.tams, region.top, slot -> pauseMarker.claim(heap.memory.getInt(slot)));
    }
  }

  /** A cycle that a script has opened can outlast its run. */
  public void continueWith(Crew crew) {
    markers =
        crew.markers().stream()
            .map(marker -> new SnapshotMarker(heap.tables, heap.regions, marker))
            .toList();
    startedAtNanos = crew.observer().nanos();
  }

  public boolean isStepping() {
    return stepping;
  }

  public long startedAtNanos() {
    return startedAtNanos;
  }

  /** Claims what the mutators have logged, with the world stopped. */
  public void gather(Crew crew) {
    for (MutatorState mutator : crew.mutators()) {
      pauseMarker.claimPacket(mutator.participant.grey());
      pauseMarker.claimAll(mutator.participant.grey().stack());
    }
  }

  /** Gives the markers the collector's grey objects, at the end of a pause. */
  public void resume() {
    if (!stepping) {
      heap.parts.self().grey().moveTo(heap.memory, markers.getFirst().participant().grey());
      busyMarkers.clear();
      busyMarkers.add(0);
    }
  }

  public void stopStepping() {
    stepping = false;
  }

  /** Offers the markers a full buffer of a mutator's log. */
  public void share(Participant mutator) {
    IntList log = mutator.grey().stack();
    // Filtering only a log that has doubled keeps the cost of an entry constant.
    if (log.size() >= PACKET_ENTRIES + 2L * sizesAfterFiltering.getOrDefault(mutator, 0)) {
      filter(log, mutator.memory());
      sizesAfterFiltering.put(mutator, log.size());
    }
    if (log.size() >= PACKET_ENTRIES) {
      mutator.grey().share(mutator.memory(), PACKET_ENTRIES);
    }
  }

  /** Drops the entries that a marker would pass over. */
  private void filter(IntList log, Memory memory) {
    int kept = 0;
    for (int i = 0; i < log.size(); i++) {
      long object = Refs.address(log.get(i));
      if (heap.regions.isBelowTams(object) && !heap.tables.marks().isMarked(memory, object)) {
        log.set(kept++, log.get(i));
      }
    }
    while (log.size() > kept) {
      log.pop();
    }
  }

  /** Has one marker do a little, and says whether it found anything. */
  public boolean step(Crew crew, int index, int maxObjects) {
    SnapshotMarker marker = markers.get(index);
    Participant self = marker.participant();
    if (self.grey().stack().isEmpty() && !findWork(crew, marker)) {
      busyMarkers.remove(index);
      return false;
    }
    busyMarkers.add(index);
    int scanned = 0;
    while (scanned < maxObjects && marker.scanNext() != Refs.NULL) {
      scanned++;
    }
    if (markers.size() > 1) {
      self.grey().share(self.memory(), self.grey().stack().size() / 2);
    }
    work.addAndGet(marker.takeWork());
    return true;
  }

  private static boolean findWork(Crew crew, SnapshotMarker marker) {
    Participant self = marker.participant();
    return crew.markers().stream()
            .anyMatch(other -> other.grey().takePacket(self.memory(), self.grey()))
        || crew.mutators().stream()
            .anyMatch(mutator -> marker.claimPacket(mutator.participant.grey()));
  }

  /** Only a hint that marking is over: remark finishes whatever the markers missed. */
  public boolean markersAreIdle() {
    return busyMarkers.isEmpty();
  }

  /** Whether the markers have kept up with the mutators. */
  public boolean hasEarned(double mutatorMillis) {
    return (double) work.get() * millisPerWork >= mutatorMillis - startedAtMillis;
  }

  public long allocatedSinceStart(long allocatedBytes) {
    return allocatedBytes - startedAtBytes;
  }

  /** With the world stopped and everything gathered. */
  public int scanOne() {
    return pauseMarker.scanNext();
  }

  /** The same for all that is left. */
  public void finish(Crew crew) {
    pauseMarker.finish(new IntList(), crew.safepoints()::checkAborted);
    heap.parts.setPhase(MarkingPhase.IDLE);
  }

  /** Gives the cycle up, with everything gathered. */
  public void abort() {
    Participant self = heap.parts.self();
    IntList grey = self.grey().stack();
    while (!grey.isEmpty()) {
      self.changeState(Refs.address(grey.pop()), CellState.NEW_GREY, CellState.NEW_BLACK);
    }
    grey.clear();
    heap.parts.setPhase(MarkingPhase.IDLE);
  }
}
