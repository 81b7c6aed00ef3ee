package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.script.Script;
import dev.heaplab.workload.script.ScriptOp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Takes over 8 GiB of memory, which the usual tests may not. */
class LargeHeapRun {
  @Test
  void aHoleThatNeedsSeveralHeadersIsStillOneHole() {
    long gib = 1L << 30;
    try (Simulation heap =
        new Simulation(
            Heaps.config("concurrent", BarrierKind.CARD, 8 * gib + 64 * MIB, 8 * MIB, 1024))) {
      assertThat(heap.read(HeapReader::stats).freeSpace())
          .isEqualTo(new FreeSpace(8 * gib + 64 * MIB, 1, 8 * gib + 64 * MIB, 0));
      Script large =
          new Script(
              List.of(
                  new ScriptOp.Alloc("small", 1, 24L),
                  new ScriptOp.Alloc("large", 1, 8 * gib + 8),
                  new ScriptOp.Store("small", 0, "large"),
                  new ScriptOp.Drop("large"),
                  new ScriptOp.Collect(CollectionKind.YOUNG),
                  new ScriptOp.Drop("small"),
                  new ScriptOp.Collect(CollectionKind.FULL)));
      RunResult result = Heaps.run(heap, large, VERIFIED);
      assertThat(result.count(RECLAIMED_BYTES)).isEqualTo(8 * gib + 32);
      assertThat(result.freeSpace().fragmentation()).isZero();
    }
  }
}
