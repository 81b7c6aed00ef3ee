package dev.heaplab.plan.g1.races;

import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.g1.G1Plan;
import dev.heaplab.plan.g1.marking.SnapshotMarker;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.g1.remset.CardRefiner;
import dev.heaplab.plan.g1.remset.CardSet;
import dev.heaplab.plan.scenario.Fault;
import dev.heaplab.plan.scenario.Stage;
import org.jspecify.annotations.Nullable;

/** A heap of four regions, each of one card, with G1's steps for threads to take. */
final class SnapshotStage extends Stage {
  private final Regions regions = new Regions(heap());
  private final CardSet youngCardSet = new CardSet();

  SnapshotStage() {
    super(G1Plan.SNAPSHOT, RegionGrid.of(CARD_BYTES));
    regions.setCommitted(regions.run(0, regions.size()), true);
  }

  // Before the race.

  /** An object that has an old region to itself. */
  long old(String name, int slots) {
    long object = object(name, slots);
    Header.storeState(memory(), object, CellState.NEW_BLACK);
    occupy(object, RegionKind.OLD);
    return object;
  }

  long young(String name) {
    return inEden(object(name, 0));
  }

  /** Makes the region of an address an eden one. */
  long inEden(long address) {
    occupy(address, RegionKind.EDEN).cardSet = youngCardSet;
    memory().set(heap().cards().cardOf(address), CardTable.YOUNG);
    return address;
  }

  private Region occupy(long address, RegionKind kind) {
    Region region = regions.of(address);
    regions.setKind(region, kind);
    region.top = region.end;
    return region;
  }

  /** Begins a cycle whose snapshot is the old objects so far. */
  void startMarking() {
    regions.stream()
        .filter(region -> region.kind.isOld())
        .forEach(region -> region.tams = region.top);
    setPhase(MarkingPhase.FULL);
  }

  /** Marks an object. Some marker must then be given it to {@link #scan}. */
  long grey(long object) {
    marker(director()).claim(Refs.of(object));
    director().grey().stack().clear();
    return object;
  }

  long black(long object) {
    scan(director(), grey(object));
    return object;
  }

  // What threads do.

  private SnapshotMarker marker(Participant thread) {
    return new SnapshotMarker(heap(), regions, thread);
  }

  /** Scans an object that was on this marker's stack when the race began. */
  void scan(Participant marker, long greyObject) {
    marker.grey().stack().push(Refs.of(greyObject));
    marker(marker).scanNext();
  }

  /** Refines a card that was in this refiner's log when the race began. */
  void refineCardOf(Participant refiner, long holder) {
    refiner.cardLog().stack().push((int) heap().cards().indexOf(holder));
    refine(refiner);
  }

  /** A thread may change only its participant, so a remembered card goes on its queue, negated. */
  private void refine(Participant refiner) {
    IntList remembered = new IntList();
    new CardRefiner(heap(), regions, refiner, (_, card) -> remembered.push(~card)).refine(1);
    remembered.moveTo(refiner.cardLog().stack());
  }

  /** Takes the first thread's packet of cards, if it has offered one, and refines it. */
  void takeAndRefine(Participant refiner) {
    actors()
        .getFirst()
        .on(refiner.memory())
        .cardLog()
        .takePacket(refiner.memory(), refiner.cardLog());
    refine(refiner);
  }

  /** Takes the first thread's packet of log entries, if it has offered one, and scans from it. */
  void takeAndScan(Participant thread) {
    SnapshotMarker marker = marker(thread);
    marker.claimPacket(actors().getFirst().on(thread.memory()).grey());
    marker.scanNext();
  }

  // After the race.

  @Override
  protected @Nullable Fault finish(Participant collector) {
    // The queue has the markers' grey objects and the mutators' log entries, which are not grey.
    IntList queued = new IntList();
    IntList log = new IntList();
    collector.grey().stack().moveTo(queued);
    for (int i = 0; i < queued.size(); i++) {
      boolean grey =
          Header.loadState(collector.memory(), Refs.address(queued.get(i))) == CellState.NEW_GREY;
      (grey ? collector.grey().stack() : log).push(queued.get(i));
    }
    marker(collector).finish(log, () -> {});
    Fault fault = markingFault(collector, regions::isBelowTams);
    return fault != null ? fault : lostCard(collector);
  }

  /** The next pause looks only at dirty cards that are logged, and at remembered ones. */
  private @Nullable Fault lostCard(Participant collector) {
    Memory left = collector.memory();
    IntList cards = collector.cardLog().stack();
    cards.sortUnsigned();
    for (long holder : reachable(left)) {
      int card = (int) heap().cards().indexOf(holder);
      boolean found =
          cards.sortedContains(~card)
              || (cards.sortedContains(card) && heap().cards().isDirty(left, card));
      for (int slot = 0;
          !found && slot < heap().shapes().slotCount(Header.loadShape(left, holder));
          slot++) {
        int ref = left.loadInt(Site.REFERENCE_LOAD, heap().shapes().field(holder, slot));
        if (ref != Refs.NULL && regions.of(Refs.address(ref)).kind.isYoung()) {
          return new Fault(
              "lost_object",
              "Card %d is lost: it is neither logged nor remembered, so the next pause frees %s although %s.slot[%d] refers to it."
                  .formatted(card, terms().block(Refs.address(ref)), terms().block(holder), slot));
        }
      }
    }
    return null;
  }
}
