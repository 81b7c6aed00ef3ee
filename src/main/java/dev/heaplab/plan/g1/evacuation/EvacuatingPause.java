package dev.heaplab.plan.g1.evacuation;

import static dev.heaplab.heap.stats.Counter.PROMOTED_BYTES;
import static dev.heaplab.heap.stats.Counter.REMEMBERED_SET_NANOS;
import static dev.heaplab.heap.stats.Counter.SURVIVOR_COPIED_BYTES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;

import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.stats.Counters;
import dev.heaplab.plan.CollectionTimer;
import dev.heaplab.plan.g1.G1Counters;
import dev.heaplab.plan.g1.G1Settings;
import dev.heaplab.plan.g1.log.G1Log;
import dev.heaplab.plan.g1.policy.G1Policy;
import dev.heaplab.plan.g1.policy.PauseKind;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.plan.g1.regions.Regions;
import dev.heaplab.plan.g1.remset.CardSet;
import dev.heaplab.plan.shared.AgeTable;
import dev.heaplab.plan.shared.RootScan;
import java.util.List;

/**
 * The pauses that copy: young and mixed. It keeps what one teaches the next about ages and PLABs.
 */
public final class EvacuatingPause {
  private static final int FIRST_SURVIVOR_PLAB_WORDS = 4096;
  private static final int FIRST_OLD_PLAB_WORDS = 1024;
  private static final int ROOT_SLICES = 64;

  /** A region that fails evacuation while emptier than this is tried again at once. */
  private static final int RETAIN_PERCENT = 85;

  /** What the policy learns. {@code survivedBytesByAge} has the eden regions, newest first. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Lessons(long[] survivedBytesByAge, long loggedCards) {}

  private final G1Heap heap;
  private final Regions regions;
  private final Counters counters;
  private final Destination toSurvivor;
  private final Destination toOld;

  /** What the last pause copied to survivor regions. */
  private long[] bytesByAge = new long[Header.MAX_AGE + 1];

  public EvacuatingPause(G1Heap heap) {
    this.heap = heap;
    regions = heap.regions;
    counters = heap.counters;
    toSurvivor = new Destination(heap, RegionKind.SURVIVOR, FIRST_SURVIVOR_PLAB_WORDS);
    toOld = new Destination(heap, RegionKind.OLD, FIRST_OLD_PLAB_WORDS);
  }

  public Destination toOld() {
    return toOld;
  }

  public Lessons run(PauseKind kind, G1Policy policy, List<Region> eden, CollectionTimer timer) {
    int survivorLimit =
        Math.ceilDiv(policy.youngTarget(), heap.settings.tenuring().survivorRatio());
    int threshold = tenuringThreshold(survivorLimit);
    CollectionSet collected = new CollectionSet(heap, policy.takeCandidates(kind));
    if (kind == PauseKind.CONCURRENT_START) {
      regions.forEach(
          region ->
              region.tams =
                  region.kind.isOld() && !collected.contains(region) ? region.top : region.bottom);
    }
    long loggedCards = heap.cardLog.size();
    CardScan cards = new CardScan(heap, collected);
    toSurvivor.begin(
        survivorLimit,
        collected,
        region -> collected.roles[region.index] = CollectionSet.NEW_SURVIVOR);
    toOld.begin(Integer.MAX_VALUE, collected, _ -> {});
    Redirtier redirtier = new Redirtier(heap, collected);
    Copier copier = new Copier(heap, collected, redirtier, toSurvivor, toOld, threshold);
    timer.endPhase("merge");

    Evacuator evacuator = new Evacuator(heap, collected, copier, redirtier);
    evacuate(evacuator, cards, collected.oldMembers() > 0, timer);
    count(kind, copier);
    reclaim(collected, copier);
    bytesByAge = copier.bytesByAge;
    timer.setTenuringThreshold(threshold);
    timer.note(G1Log.SURVIVOR_LIMIT, survivorLimit);
    timer.note("collectedOldRegions", collected.oldMembers());
    timer.note(G1Log.FAILED_REGIONS, copier.failedRegions.cardinality());
    timer.endPhase("reclaim");
    return new Lessons(
        eden.stream().mapToLong(region -> copier.survivedBytes[region.index]).toArray(),
        loggedCards);
  }

  /** The first age at which the last pause's survivors exceed their share of this one's regions. */
  private int tenuringThreshold(int survivorLimit) {
    G1Settings.Tenuring tenuring = heap.settings.tenuring();
    long capacityWords = survivorLimit * heap.settings.regionBytes() / Refs.WORD_BYTES;
    return AgeTable.threshold(
        bytesByAge, capacityWords * tenuring.targetSurvivorRatio() / 100, tenuring.maxThreshold());
  }

  private void evacuate(Evacuator evacuator, CardScan cards, boolean mixed, CollectionTimer timer) {
    boolean staticsAreSlots = heap.statics.layOut();
    List<Roots> groups =
        (mixed ? heap.parts.roots().strong() : heap.parts.roots().strongForYoung())
            .stream().filter(roots -> roots.isThreadRoots() || !staticsAreSlots).toList();
    RootScan scan = new RootScan(heap.parts, evacuator::isCollected, evacuator::evacuateRoot);
    evacuateRoots(scan, groups.stream().filter(roots -> !roots.isLate()).toList());
    timer.endPhase("roots");
    cards.scan(evacuator);
    counters.add(REMEMBERED_SET_NANOS, timer.endPhase("remembered_set"));
    if (staticsAreSlots && !cards.visitedStatics()) {
      // Not every workload tells of its stores into statics.
      heap.statics.updateAsRoots(evacuator::evacuateRoot);
    }
    evacuator.drainTo(0);
    evacuateRoots(scan, groups.stream().filter(Roots::isLate).toList());
    evacuator.drainTo(0);
    if (staticsAreSlots && cards.visitedStatics()) {
      heap.statics.readBack();
    }
    timer.endPhase("evacuate");
  }

  /**
   * Settled roots stand for references from old objects, which a pause meets among those to young
   * ones. So when room runs out, young objects are still waiting, and their regions fail too.
   */
  private static void evacuateRoots(RootScan scan, List<Roots> groups) {
    int slices = groups.stream().anyMatch(Roots::isSettled) ? ROOT_SLICES : 1;
    for (int slice = 0; slice < slices; slice++) {
      for (Roots roots : groups) {
        scan.update(roots, slice, slices);
      }
    }
  }

  private void count(PauseKind kind, Copier copier) {
    long oldBytes = toOld.end();
    counters.increment(YOUNG_COLLECTIONS);
    counters.add(SURVIVOR_COPIED_BYTES, toSurvivor.end());
    counters.add(G1Counters.COPIED_TO_OLD_BYTES, oldBytes);
    counters.add(PROMOTED_BYTES, kind == PauseKind.MIXED ? 0 : oldBytes);
    counters.add(G1Counters.MIXED_COLLECTIONS, kind == PauseKind.MIXED ? 1 : 0);
    counters.add(G1Counters.CONCURRENT_STARTS, kind == PauseKind.CONCURRENT_START ? 1 : 0);
    counters.add(G1Counters.EVACUATION_FAILURES, copier.failedRegions.isEmpty() ? 0 : 1);
    counters.transition(CellState.NEW_WHITE, CellState.NEW_GREY, copier.promotedObjects());
    counters.transition(CellState.NEW_GREY, CellState.NEW_BLACK, copier.promotedObjects());
  }

  private void reclaim(CollectionSet collected, Copier copier) {
    heap.parts
        .roots()
        .sweepWeak(
            new WeakRoots.Fates(
                collected.freesOld(),
                copier::fate,
                ref ->
                    collected.roles[regions.of(Refs.address(ref)).index]
                        != CollectionSet.NEW_SURVIVOR));

    copier.failedRegions.stream().mapToObj(regions::get).forEach(this::keep);
    for (Region region : regions.inUse()) {
      if (collected.roles[region.index] == CollectionSet.RECLAIMABLE) {
        counters.increment(G1Counters.EAGERLY_RECLAIMED);
        heap.free(region);
      } else if (collected.contains(region) && !copier.failedRegions.get(region.index)) {
        heap.free(region);
      }
    }
    heap.cardLog.forEach(card -> heap.tables.cards().dirty(heap.memory, card));
    heap.settleAccounts();
  }

  /**
   * A region that failed evacuation becomes old where it lies, with only the objects that stayed.
   */
  private void keep(Region region) {
    heap.memory.stopIfAbandoned();
    long top = region.top;
    region.reset();
    region.top = top;
    regions.setKind(region, RegionKind.OLD);
    long gap = region.bottom;
    long block = gap;
    while (block < top) {
      long header = heap.memory.getLong(block);

      int shape = Header.shape(header);
      long end = block + heap.shapes.sizeBytes(shape);
      if (Header.isForwarded(header) && Header.forwardee(header) == Refs.of(block)) {
        heap.fill(gap, block);
        heap.memory.putLong(block, Header.of(shape, CellState.NEW_BLACK, 0));
        heap.tables.bot().record(heap.memory, block, end);
        region.add(1, end - block);
        gap = end;
      }
      block = end;
    }
    heap.fill(gap, top);
    heap.setCards(region, CardTable.CLEAN);

    region.garbageBytes = top - region.bottom - region.objectBytes;
    region.retained = region.objectBytes < heap.settings.regionBytes() * RETAIN_PERCENT / 100;
    region.cardSet = region.retained ? new CardSet() : null;
  }
}
