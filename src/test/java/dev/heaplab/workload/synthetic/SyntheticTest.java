package dev.heaplab.workload.synthetic;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.REFERENCE_STORES;
import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.SplitMix;
import dev.heaplab.workload.StoreStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures the heap that a run leaves, and not what the workload says of itself. */
class SyntheticTest {
  private static final HeapConfig HEAP =
      Heaps.config("generational", BarrierKind.CARD, 64 * MIB, 8 * MIB, 512);

  @ParameterizedTest
  @CsvSource({"FIXED, 0", "UNIFORM, 0.2887", "EXPONENTIAL, 1", "LOGNORMAL, 0.5329"})
  void sizesAndLifetimesHaveTheirDistributions(Distribution.Type type, double variation) {
    try (Simulation heap = new Simulation(HEAP)) {
      Synthetic spec =
          new Synthetic(
              32 * MIB,
              0L,
              new Distribution(type, 256L, 0.5),
              new Distribution(type, MIB, 0.5),
              0.0,
              null,
              null);
      RunResult result = Heaps.run(heap, spec, RunConfig.DEFAULTS);
      assertThat((double) result.count(ALLOCATED_BYTES) / result.count(ALLOCATED_OBJECTS))
          .isCloseTo(256, withinPercentage(1.5));
      // Little's law: with time measured in bytes, the live size is the mean lifetime.
      assertThat(heap.read(HeapReader::stats).reachable().bytes())
          .isCloseTo(MIB, withinPercentage(6));
      List<HeapReader.Cell> cells = heap.read(reader -> reader.objects(0, Integer.MAX_VALUE));
      double variance =
          cells.stream()
              .mapToDouble(cell -> Math.pow(cell.bytes() - 256, 2))
              .average()
              .orElseThrow();
      assertThat(Math.sqrt(variance) / 256).isCloseTo(variation, withinPercentage(5));
    }
  }

  @ParameterizedTest
  @CsvSource({"200", "50000"})
  void theLiveSizeHoldsAtAnyMutationRate(double storesPerMiB) {
    Distribution instant = new Distribution(Distribution.Type.FIXED, 0L, null);
    long setUpStores =
        Heaps.run(
                HEAP,
                new Synthetic(0L, 4 * MIB, null, instant, storesPerMiB, null, null),
                RunConfig.DEFAULTS)
            .count(REFERENCE_STORES);
    try (Simulation heap = new Simulation(HEAP)) {
      RunResult result =
          Heaps.run(
              heap,
              new Synthetic(32 * MIB, 4 * MIB, null, instant, storesPerMiB, null, null),
              RunConfig.DEFAULTS);
      assertThat((result.count(REFERENCE_STORES) - setUpStores) / 32.0)
          .isCloseTo(storesPerMiB, withinPercentage(0.1));
      assertThat(heap.read(HeapReader::stats).reachable().bytes())
          .isCloseTo(4 * MIB, withinPercentage(1));
    }
  }

  @Test
  void localityIsTheShareOfStoresThatGoToTheNextSlot() {
    StoreStream stores = new StoreStream(new SplitMix(1), 1024, 0.75, 1_000_000);
    int adjacent = 0;
    for (long last = -2; stores.isDue(20_000 * KIB); ) {
      long slot = stores.nextSlot();
      adjacent += slot == last + 1 ? 1 : 0;
      last = slot;
    }
    assertThat(stores.stores()).isEqualTo(20_000);
    assertThat(adjacent).isCloseTo(15_000, withinPercentage(2));
  }
}
