package dev.heaplab.plan.concurrent;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.scenario.Fault;
import dev.heaplab.plan.scenario.Stage;
import org.jspecify.annotations.Nullable;

/** A small heap in the middle of a young cycle, with this collector's steps for threads to take. */
final class CycleStage extends Stage {
  CycleStage(BarrierKind barrier) {
    super(barrier, RegionGrid.UNDIVIDED);
    setPhase(MarkingPhase.YOUNG);
  }

  // Before the race.

  /** Marks an object. Some marker must then be given it to {@link #scan}. */
  long grey(long object) {
    new Marker(heap(), director()).claim(Refs.of(object));
    director().grey().stack().clear();
    return object;
  }

  long black(long object) {
    scan(director(), grey(object));
    return object;
  }

  /** Starts a full cycle, which voids the marks and leaves the states. */
  void startFullCycle() {
    for (long address = Refs.HEAP_START; address < heap().layout().end(); address += CARD_BYTES) {
      memory().set(heap().marks().cell(address), 0);
    }
    setPhase(MarkingPhase.FULL);
  }

  // What threads do.

  /** Scans an object that was on this marker's stack when the race began. */
  void scan(Participant marker, long greyObject) {
    marker.grey().stack().push(Refs.of(greyObject));
    scanNext(marker);
  }

  void scanNext(Participant marker) {
    new Marker(heap(), marker).scanNext();
  }

  void claimAndScan(Participant marker, long object) {
    new Marker(heap(), marker).claim(Refs.of(object));
    scanNext(marker);
  }

  void cleanCardOf(Participant cleaner, long holder) {
    long cardIndex = heap().cards().indexOf(holder);
    new CardCleaner(heap(), new Marker(heap(), cleaner)).clean(cardIndex, cardIndex + 1);
  }

  /** Offers all of a thread's grey objects to the others. */
  void share(Participant owner) {
    owner.grey().share(owner.memory(), owner.grey().stack().size());
  }

  /** Takes the first thread's packet, if it has offered one, and scans an object from it. */
  void takeAndScan(Participant marker) {
    actors().getFirst().on(marker.memory()).grey().takePacket(marker.memory(), marker.grey());
    scanNext(marker);
  }

  // After the race.

  @Override
  protected @Nullable Fault finish(Participant collector) {
    new PauseMarker(heap(), collector, roots(), barrierKind())
        .finish(heap().layout().end(), () -> {});
    return markingFault(collector, _ -> true);
  }
}
