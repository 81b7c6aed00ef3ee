package dev.heaplab.plan.g1.remset;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.HeapView;
import dev.heaplab.heap.verify.Invariant;
import dev.heaplab.heap.verify.LostObject;
import dev.heaplab.heap.verify.LostObjectException;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.RegionKind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Each slot of an old object that points into another, tracked region is on a dirty card that is
 * logged, or on a card in that region's remembered set.
 */
public final class CardsCoverReferences implements Invariant {
  private final G1Heap heap;
  private final HeapView view;
  private final IntList logged = new IntList();
  private final Map<CardSet, IntList> sortedSets = new HashMap<>();

  public CardsCoverReferences(G1Heap heap, HeapView view) {
    this.heap = heap;
    this.view = view;
    heap.cardLog.forEach(logged::push);
    logged.sortUnsigned();
  }

  @Override
  public void check(SpaceUsage space, long block, int shape, long sizeBytes) {
    if (!space.role().hasBot()) {
      Invariant.require(
          heap.tables.cards().isYoung(heap.memory, heap.cardOf(block)),
          "a young region's cards say so",
          block);
      return;
    }
    int slots = view.shapes().slotCount(shape);
    for (int index = 0; index < slots; index++) {
      long slot = view.slotAddress(block, index);
      long referent = view.referent(block, index);
      Invariant.require(
          referent == 0 || heap.regions.of(referent).kind != RegionKind.FREE,
          "no old object, even a dead one, refers to a free region",
          block);
      if (referent != 0 && !isCovered(slot, heap.regions.of(referent).cardSet)) {
        throw new LostObjectException(
            LostObject.of(view, block, index), "is in a tracked region and not remembered");
      }
    }
  }

  private boolean isCovered(long slot, @Nullable CardSet target) {
    int card = heap.cardOf(slot);
    return target == null
        || target.equals(heap.regions.of(slot).cardSet)
        || (view.isDirty(card) && logged.sortedContains(card))
        || sortedSets.computeIfAbsent(target, CardsCoverReferences::sorted).sortedContains(card);
  }

  private static IntList sorted(CardSet cardSet) {
    IntList cards = new IntList(CardSet.ON_HEAP_CARDS);
    cardSet.cards().copyTo(cards);
    cards.sortUnsigned();
    return cards;
  }

  @Override
  public void close() {
    logged.clear();
    sortedSets.values().forEach(IntList::clear);
  }
}
