package dev.heaplab.simulation;

import static dev.heaplab.simulation.Heaps.KIB;
import static dev.heaplab.simulation.Heaps.MIB;
import static dev.heaplab.simulation.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.heap.Roots;
import dev.heaplab.workload.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerationalTest {
  @ParameterizedTest
  @CsvSource({
    "CARD, 128, 1, 128, 32",
    "CARD, 1024, 1, 1024, 256",
    "CONDITIONAL_CARD, 512, 1, 512, 128",
    "CELL_STATE, 512, 0, 0, 100000"
  })
  void aLargeArrayIsScannedOnlyWhereItIsDirtyUnlessTheBarrierHasNoCards(
      BarrierKind barrier, int cardSize, long cards, long bytes, long slots) {
    RunResult result =
        Heaps.succeeded(
            attempt(
                barrier,
                cardSize,
                mutator -> {
                  int array = mutator.allocateTenured(mutator.shapes().referenceArray(100_000));
                  mutator.roots().create(Roots.Kind.STACK).push(array);
                  mutator.storeElement(
                      array, 70_000, mutator.allocate(mutator.shapes().instance(0, 0)));
                  mutator.collect(CollectionKind.YOUNG);
                }));
    assertThat(result.cards().scanned()).isEqualTo(cards);
    assertThat(result.cards().scannedBytes()).isEqualTo(bytes);
    assertThat(result.bot().lookups()).isEqualTo(cards);
    assertThat(result.marking().rescannedSlots()).isEqualTo(slots);
    assertThat(result.survivorCopiedBytes()).isEqualTo(16);
  }

  private static RunOutcome attempt(BarrierKind barrier, int cardSize, Workload workload) {
    try (Simulation heap =
        new Simulation(Heaps.config(CollectorKind.GENERATIONAL, barrier, 4 * MIB, MIB, cardSize))) {
      return Heaps.attempt(heap, workload, VERIFIED);
    }
  }

  @Test
  void theBarrierChangesNoCountOfCollectionsOrBytesEvenWhenPromotionFails() {
    var results =
        Stream.of(BarrierKind.values())
            .map(
                barrier ->
                    Heaps.run(
                        Heaps.config(CollectorKind.GENERATIONAL, barrier, 2 * MIB, 1200 * KIB, 128),
                        new Queue(3000, 200_000L, 40, false),
                        VERIFIED))
            .toList();
    assertThat(results.getFirst().promotionFailures()).isPositive();
    assertThat(results)
        .allSatisfy(
            result ->
                assertThat(result)
                    .usingRecursiveComparison()
                    .comparingOnlyFields(
                        "youngCollections",
                        "promotionFailures",
                        "fullCollections",
                        "promotedBytes",
                        "survivorCopiedBytes",
                        "oldUsedBytes")
                    .isEqualTo(results.getFirst()));
  }
}
