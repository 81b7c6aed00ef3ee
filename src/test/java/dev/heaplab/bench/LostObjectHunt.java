package dev.heaplab.bench;

import static dev.heaplab.heap.stats.Counter.REFERENCE_STORES;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.workload.programs.Shuffle;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tries to lose objects on this machine's processors. With the fence, it must fail to. */
class LostObjectHunt {
  private static final int SECONDS = Integer.getInteger("hunt.seconds", 30);
  private static final int OBJECTS = Integer.getInteger("hunt.objects", 1000);

  @ParameterizedTest
  @CsvSource({"CELL_STATE, none", "CONDITIONAL_CARD, none", "CARD, none", "CELL_STATE, seq_cst"})
  void hunt(BarrierKind barrier, String fence) {
    HeapConfig config =
        Heaps.config(
            "concurrent", barrier, 256 * KIB, 64 * KIB, 32, false, Map.of("barrierFence", fence));
    long cycles = 0;
    long stores = 0;
    int losses = 0;
    String example = "";
    try (Simulation heap = new Simulation(config)) {
      Instant end = Instant.now().plusSeconds(SECONDS);
      for (int seed = 0; Instant.now().isBefore(end); seed++) {
        RunOutcome outcome =
            Heaps.attempt(
                heap,
                new Shuffle(OBJECTS, 1_000_000L),
                new RunConfig(Mode.THREADS, seed, 1, 1, true, false));
        cycles += outcome.result().count(VERIFIED_COLLECTIONS);
        stores += outcome.result().count(REFERENCE_STORES);
        if (outcome.error() != null) {
          assertThat(outcome.error().kind()).isEqualTo("lost_object");
          assertThat(fence).as(outcome.error().message()).isEqualTo("none");
          example = outcome.error().message();
          losses++;
        }
      }
    }
    Figures.row("%s | `%s` | %,d | %,d | %d | %s", barrier, fence, cycles, stores, losses, example);
  }
}
