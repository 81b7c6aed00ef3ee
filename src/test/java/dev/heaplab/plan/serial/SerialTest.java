package dev.heaplab.plan.serial;

import static dev.heaplab.heap.stats.Counter.BOT_LOOKUPS;
import static dev.heaplab.heap.stats.Counter.CARDS_SCANNED;
import static dev.heaplab.heap.stats.Counter.CARD_BYTES_SCANNED;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.OLD_USED_BYTES;
import static dev.heaplab.heap.stats.Counter.PROMOTED_BYTES;
import static dev.heaplab.heap.stats.Counter.PROMOTION_FAILURES;
import static dev.heaplab.heap.stats.Counter.RESCANNED_SLOTS;
import static dev.heaplab.heap.stats.Counter.SURVIVOR_COPIED_BYTES;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.settings.Spelling;
import dev.heaplab.workload.programs.Queue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SerialTest {
  @ParameterizedTest
  @CsvSource({
    "CARD, 128, 1, 128, 32",
    "CARD, 1024, 1, 1024, 256",
    "CONDITIONAL_CARD, 512, 1, 512, 128",
    "CELL_STATE, 512, 0, 0, 100000"
  })
  void aLargeArrayIsScannedOnlyWhereItIsDirtyUnlessTheBarrierHasNoCards(
      String barrier, int cardSize, long cards, long bytes, long slots) {
    RunResult result =
        Heaps.succeeded(
            attempt(
                Spelling.choose(
                    "barrier", barrier, Plans.byDefault().barriers(), BarrierKind::name),
                cardSize,
                mutator -> {
                  int array =
                      mutator.controls().allocateTenured(mutator.shapes().referenceArray(100_000));
                  mutator.roots().create(Roots.Kind.STACK).push(array);
                  mutator.storeElement(
                      array, 70_000, mutator.allocate(mutator.shapes().instance(0, 0)));
                  mutator.controls().collect(CollectionKind.YOUNG);
                }));
    assertThat(result.count(CARDS_SCANNED)).isEqualTo(cards);
    assertThat(result.count(CARD_BYTES_SCANNED)).isEqualTo(bytes);
    assertThat(result.count(BOT_LOOKUPS)).isEqualTo(cards);
    assertThat(result.count(RESCANNED_SLOTS)).isEqualTo(slots);
    assertThat(result.count(SURVIVOR_COPIED_BYTES)).isEqualTo(16);
  }

  private static RunOutcome attempt(BarrierKind barrier, int cardSize, Workload workload) {
    try (Simulation heap =
        new Simulation(Heaps.config("generational", barrier, 4 * MIB, MIB, cardSize))) {
      return Heaps.attempt(heap, workload, VERIFIED);
    }
  }

  @Test
  void theBarrierChangesNoCountOfCollectionsOrBytesEvenWhenPromotionFails() {
    var results =
        Plans.byDefault().barriers().stream()
            .map(
                barrier ->
                    Heaps.run(
                        Heaps.config("generational", barrier, 2 * MIB, 1200 * KIB, 128),
                        new Queue(3000, 200_000L, 40, false),
                        VERIFIED))
            .toList();
    assertThat(results.getFirst().count(PROMOTION_FAILURES)).isPositive();
    for (Counter counter :
        List.of(
            YOUNG_COLLECTIONS,
            PROMOTION_FAILURES,
            FULL_COLLECTIONS,
            PROMOTED_BYTES,
            SURVIVOR_COPIED_BYTES,
            OLD_USED_BYTES)) {
      assertThat(results)
          .map(result -> result.count(counter))
          .containsOnly(results.getFirst().count(counter));
    }
  }
}
