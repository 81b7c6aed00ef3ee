package dev.heaplab.plan.g1.remset;

import dev.heaplab.heap.memory.IntList;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** A remembered set: the cards, in old regions, that point into a group of regions. */
public final class CardSet {
  /** A heap may have thousands of sets, so each goes off-heap early. */
  static final int ON_HEAP_CARDS = 1024;

  private static final int FIRST_BUCKETS = 4;
  private static final int MAX_CHAIN = 5;

  /** In the order in which they came. Refinement may add one again. */
  private final IntList cards = new IntList(ON_HEAP_CARDS);

  private int sizeWithoutRepeats;

  public synchronized void add(int card) {
    if (cards.isEmpty() || cards.get(cards.size() - 1) != card) {
      cards.push(card);
    }
  }

  /** For one who adds cards between pauses, and so may add the same ones again and again. */
  synchronized void addRefined(int card) {
    add(card);
    if (cards.size() > ON_HEAP_CARDS + 2 * sizeWithoutRepeats) {
      cards.sortUnsigned();
      sizeWithoutRepeats = 0;
      for (int i = 0; i < cards.size(); i++) {
        if (i == 0 || cards.get(i) != cards.get(sizeWithoutRepeats - 1)) {
          cards.set(sizeWithoutRepeats++, cards.get(i));
        }
      }
      while (cards.size() > sizeWithoutRepeats) {
        cards.pop();
      }
    }
  }

  /** For use with the world stopped. */
  public IntList cards() {
    return cards;
  }

  /**
   * The regions that the cards lie in, in the order of the hash table in which HotSpot keeps them:
   * by bucket, and newest first within one. That decides the order of copying.
   */
  public List<Integer> sourceRegions(IntUnaryOperator regionOfCard) {
    BitSet seen = new BitSet();
    List<Deque<Integer>> buckets = buckets(FIRST_BUCKETS, List.of());
    for (int i = 0; i < cards.size(); i++) {
      int region = regionOfCard.applyAsInt(cards.get(i));
      if (!seen.get(region)) {
        seen.set(region);
        Deque<Integer> chain = buckets.get(region % buckets.size());
        chain.addFirst(region);
        if (chain.size() > MAX_CHAIN) {
          buckets = buckets(2 * buckets.size(), flatten(buckets));
        }
      }
    }
    return flatten(buckets);
  }

  private static List<Deque<Integer>> buckets(int count, List<Integer> regions) {
    List<Deque<Integer>> buckets =
        Stream.<Deque<Integer>>generate(ArrayDeque::new).limit(count).toList();
    regions.forEach(region -> buckets.get(region % count).addLast(region));
    return buckets;
  }

  private static List<Integer> flatten(List<Deque<Integer>> buckets) {
    return buckets.stream().flatMap(Deque::stream).toList();
  }

  public void clear() {
    cards.clear();
    sizeWithoutRepeats = 0;
  }
}
