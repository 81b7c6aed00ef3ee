package dev.heaplab.plan.g1.evacuation;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.object.BlockKind;
import dev.heaplab.plan.g1.policy.Candidates;
import dev.heaplab.plan.g1.regions.G1Heap;
import dev.heaplab.plan.g1.regions.Region;
import dev.heaplab.plan.g1.remset.CardSet;
import java.util.ArrayList;
import java.util.List;

/** What one evacuating pause needs to know of each region, in a byte that is quick to look up. */
public final class CollectionSet {
  /** Nobody needs to know of references into it. */
  static final byte UNTRACKED = 0;

  /** Cards that point into it must be logged again. */
  static final byte TRACKED = 1;

  /** As {@link #TRACKED}, and freed by this pause unless something is found to point at it. */
  static final byte RECLAIMABLE = 2;

  /** As {@link #TRACKED}, and its own cards are never logged. */
  static final byte NEW_SURVIVOR = 3;

  /** Collected, as is every higher value. */
  static final byte OLD_MEMBER = 4;

  static final byte YOUNG_MEMBER = 5;

  private static final int MIN_EAGER_CARDS = 10;

  /** A humongous object may have one more remembered card for each so many bytes of a region. */
  private static final int BYTES_PER_EAGER_CARD = 128 << 10;

  final byte[] roles;

  /** The remembered sets that this pause uses up, in HotSpot's order. */
  final List<CardSet> cardSets = new ArrayList<>();

  private int oldMembers;

  CollectionSet(G1Heap heap, List<Candidates.Group> groups) {
    roles = new byte[heap.regions.size()];
    long maxEagerCards =
        Math.max(MIN_EAGER_CARDS, heap.settings.regionBytes() / BYTES_PER_EAGER_CARD);
    List<Region> retained = new ArrayList<>();
    for (Region region : heap.regions.inUse()) {
      if (region.retained) {
        retained.add(region);
      }
      CardSet cardSet = region.cardSet;
      if (region.kind.isYoung()) {
        roles[region.index] = YOUNG_MEMBER;
      } else if (cardSet != null
          && isPrimitiveArray(heap, region)
          && cardSet.cards().size() <= maxEagerCards) {
        roles[region.index] = RECLAIMABLE;
        cardSets.add(cardSet);
      } else if (cardSet != null) {
        roles[region.index] = TRACKED;
      }
    }
    cardSets.add(heap.youngCardSet);
    groups.forEach(group -> addOld(group.regions(), group.cardSet()));
    retained.forEach(region -> addOld(List.of(region), requireNonNull(region.cardSet)));
  }

  private void addOld(List<Region> regions, CardSet cardSet) {
    regions.forEach(region -> roles[region.index] = OLD_MEMBER);
    oldMembers += regions.size();
    cardSets.add(cardSet);
  }

  /** Only these are reclaimed eagerly: one with slots may be part of a snapshot. */
  public static boolean isPrimitiveArray(G1Heap heap, Region region) {
    return region.startsHumongous()
        && heap.shapes.kind(heap.shapeOf(region.bottom)) == BlockKind.PRIMITIVE_ARRAY;
  }

  boolean contains(Region region) {
    return roles[region.index] >= OLD_MEMBER;
  }

  int oldMembers() {
    return oldMembers;
  }

  /** Whether it may free an old or a humongous region, by what has been found so far. */
  boolean freesOld() {
    for (byte role : roles) {
      if (role == OLD_MEMBER || role == RECLAIMABLE) {
        return true;
      }
    }
    return false;
  }
}
