package dev.heaplab.bench;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.programs.Queue;
import dev.heaplab.workload.programs.Shuffle;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Verified concurrent cycles on real threads at the default orderings. A loss or a hang fails it.
 */
class Soak {
  private static final int CYCLES = Integer.getInteger("soak.cycles", 10_000);
  private static final List<WorkloadSpec> WORKLOADS =
      List.of(
          new Shuffle(1000, 200_000L),
          new Cache(2000, 100_000L, 40, 2),
          new Queue(1000, 100_000L, 24, false));

  static Stream<Arguments> concurrentCombinations() {
    String only = System.getProperty("soak.collector", ".*");
    return Heaps.combinations()
        .filter(
            each ->
                Plans.named(each.get()[0]).marksConcurrently()
                    && each.get()[0].toString().matches(only));
  }

  @ParameterizedTest
  @MethodSource("concurrentCombinations")
  @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void losesNothing(String collector, BarrierKind barrier) {
    long cycles = 0;
    long full = 0;
    for (int seed = 0; cycles < CYCLES; seed++) {
      RunResult result =
          Heaps.run(
              Heaps.config(collector, barrier, 2 * MIB, 128 * KIB, 32 << seed % 5),
              WORKLOADS.get(seed % WORKLOADS.size()),
              new RunConfig(Mode.THREADS, seed, 1 + seed % 2, 1 + seed / 2 % 2, true, false));
      // Where a cycle is one of many kinds of pause, only its remark counts.
      cycles += result.counts().getOrDefault("g1.remarks", result.count(VERIFIED_COLLECTIONS));
      full += result.count(FULL_COLLECTIONS);
    }
    Figures.row("%s | %,d verified cycles | %,d full", barrier, cycles, full);
  }
}
