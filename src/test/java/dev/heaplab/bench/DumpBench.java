package dev.heaplab.bench;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.hprof.HprofFormat;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.dump.DumpedProgram;
import dev.heaplab.workload.dump.HeapDump;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads real dumps of 2 and 20 million objects: once for the time, and once for the memory. */
class DumpBench {
  private static final int OBJECTS_PER_ENTRY = 5;

  @ParameterizedTest
  @ValueSource(ints = {2, 20})
  void load(int millions, @TempDir Path folder) throws Exception {
    Path path = folder.resolve("bench.hprof");
    DumpedProgram.dump(path, millions * 1_000_000 / OBJECTS_PER_ENTRY, "-Xmx2g");
    long start = System.nanoTime();
    InputFile file = new InputFile(path, InputFormats.describe(path, Long.MAX_VALUE));
    double checkSeconds = (System.nanoTime() - start) / 1e9;
    long objects = file.description().contents(HprofFormat.Survey.class).objects();
    double loadSeconds;
    try (Simulation heap = heap(millions)) {
      loadSeconds = load(heap, file).timing().wallMillis() / 1000;
    }
    try (Simulation heap = heap(millions)) {
      long before = bytesInUse();
      long peak = before;
      for (var loading = CompletableFuture.runAsync(() -> load(heap, file));
          !loading.isDone();
          Thread.sleep(20L * millions)) {
        peak = Math.max(peak, bytesInUse());
      }
      Figures.row(
          "%,d | %d MB | %.1f s | %.1f s | %.0f bytes",
          objects,
          Files.size(path) / 1_000_000,
          checkSeconds,
          loadSeconds,
          (double) (peak - before) / objects);
    }
  }

  private static Simulation heap(int millions) {
    return new Simulation(Heaps.of(Map.of("size", 64 * millions + "m")));
  }

  private static RunOutcome load(Simulation heap, InputFile file) {
    RunOutcome outcome =
        Heaps.attempt(
            heap,
            new HeapDump("bench", null).prepare(new WorkloadContext(file, 0)),
            RunConfig.DEFAULTS);
    Heaps.succeeded(outcome);
    return outcome;
  }

  private static long bytesInUse() {
    System.gc();
    return NativeMemory.bytesInUse()
        + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
