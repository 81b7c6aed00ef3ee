package dev.heaplab.bench;

import static dev.heaplab.simulation.Heaps.KIB;
import static dev.heaplab.simulation.Heaps.MIB;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.simulation.CollectorKind;
import dev.heaplab.simulation.Heaps;
import dev.heaplab.simulation.Mode;
import dev.heaplab.simulation.RunConfig;
import dev.heaplab.simulation.RunResult;
import dev.heaplab.workload.Cache;
import dev.heaplab.workload.Queue;
import dev.heaplab.workload.Shuffle;
import dev.heaplab.workload.WorkloadSpec;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void losesNothing(BarrierKind barrier) {
    long cycles = 0;
    long full = 0;
    for (int seed = 0; cycles < CYCLES; seed++) {
      RunResult result =
          Heaps.run(
              Heaps.config(CollectorKind.CONCURRENT, barrier, 2 * MIB, 128 * KIB, 32 << seed % 5),
              WORKLOADS.get(seed % WORKLOADS.size()),
              new RunConfig(Mode.THREADS, seed, 1 + seed % 2, 1 + seed / 2 % 2, true, false));
      cycles += result.verifiedCollections();
      full += result.fullCollections();
    }
    Figures.row("%s | %,d verified cycles | %,d full", barrier, cycles, full);
  }
}
