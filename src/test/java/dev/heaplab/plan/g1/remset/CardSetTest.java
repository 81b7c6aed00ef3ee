package dev.heaplab.plan.g1.remset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.IntList;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CardSetTest {
  @Test
  void refiningTheSameCardsAgainAndAgainLosesNoneAndTakesNoMoreRoom() {
    CardSet cardSet = new CardSet();
    Set<Integer> added = new HashSet<>();
    Random random = new Random(1);
    for (int step = 0; step < 5000; step++) {
      // Some come only once.
      int card = step % 500 == 0 ? 1000 + step : random.nextInt(20);
      cardSet.addRefined(card);
      added.add(card);
    }

    IntList cards = cardSet.cards();
    assertThat(IntStream.range(0, cards.size()).map(cards::get).boxed().collect(Collectors.toSet()))
        .isEqualTo(added);
    assertThat(cards.size()).isLessThan(2 * CardSet.ON_HEAP_CARDS);
    cardSet.clear();
  }
}
