package dev.heaplab.bench;

import static dev.heaplab.runtime.Heaps.MIB;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.runtime.result.RunTiming;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.programs.GcBench;
import dev.heaplab.workload.programs.Queue;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the engine's cost grows with markers and with the heap. */
class ScalingBench {
  @Test
  void markers() {
    try (Simulation heap =
        new Simulation(
            Heaps.config("concurrent", BarrierKind.CELL_STATE, 512 * MIB, 512 * MIB, 512))) {
      Heaps.run(heap, new GcBench(0, 21, 0, 1, 0), RunConfig.DEFAULTS);
      double[] mark =
          Figures.interleaved(
              3,
              31,
              () -> fullCycle(heap, 1).concurrentMarkMillis(),
              () -> fullCycle(heap, 2).concurrentMarkMillis());
      Figures.row(
          "full mark of 4 million objects | 1 marker: %.0f ms | 2 markers: %.0f ms | %.2f",
          mark[0], mark[1], mark[0] / mark[1]);
    }
  }

  @Test
  void copiers() {
    for (String program : List.of("gcbench 20 18 500000 12 18", "cache 500000 6000000 64 1 42")) {
      double[] pauses =
          Figures.interleaved(3, 11, () -> pauseMillis(program, 1), () -> pauseMillis(program, 2));
      Figures.row(
          "pauses of %s | 1 worker: %.0f ms | 2 workers: %.0f ms | %.2f",
          program, pauses[0], pauses[1], pauses[0] / pauses[1]);
    }
  }

  private static double pauseMillis(String program, int workers) {
    String flags =
        "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms800m -Xmx800m -Xmn96m"
            + " -XX:ParallelGCThreads=";
    try (Simulation heap = new Simulation(Heaps.ofFlags(flags + workers))) {
      RunConfig threads = new RunConfig(Mode.THREADS, 42, 1, 1, false, false);
      return timing(Heaps.attempt(heap, ReferenceJvm.workload(program), threads)).pauseMillis();
    }
  }

  private static RunTiming fullCycle(Simulation heap, int markers) {
    return timing(
        Heaps.attempt(
            heap,
            Workload.collection(CollectionKind.FULL),
            new RunConfig(Mode.THREADS, 1, 1, markers, false, true)));
  }

  @Test
  void tenTimesTheHeap() {
    for (String collector : Heaps.cardCollectors().toList()) {
      tenTimes(collector, "cache", scale -> new Cache(50_000 * scale, 3_000_000L * scale, 64, 1));
      tenTimes(
          collector, "queue", scale -> new Queue(100_000 * scale, 3_000_000L * scale, 32, true));
    }
  }

  /**
   * Tells the code from the processor's cache. Work that grew faster than the job would show in the
   * counts, and would go on growing. The price of a miss levels off, and a JVM pays it too.
   */
  @Test
  void costOfAStep(@TempDir Path folder) throws Exception {
    ReferenceJvm jvm = new ReferenceJvm(folder);
    for (int scale : new int[] {1, 3, 10, 30}) {
      long steps = 3_000_000L * scale;
      String program = "cache %d %d 64 1 42".formatted(50_000 * scale, steps);
      String flags = "-Xms%1$dm -Xmx%1$dm -Xmn%2$dm".formatted(96 * scale, 32 * scale);
      List<RunOutcome> runs = Stream.generate(() -> once(flags, program)).limit(7).toList();
      double simulated =
          Figures.median(runs.stream().skip(2).mapToDouble(run -> timing(run).wallMillis()));
      double real =
          Figures.median(
              jvm.run(flags + " -Drepeat=7", program)
                  .lines()
                  .skip(2)
                  .mapToDouble(line -> Double.parseDouble(line.split(" ")[1])));
      RunResult result = runs.getFirst().result();
      Figures.row(
          "%d× | %.1f | %.4f | %.0f ns | %.0f ns",
          scale,
          (double) result.count(Counter.PROMOTED_BYTES) / steps,
          (double) result.count(Counter.CARDS_SCANNED) / steps,
          simulated * 1e6 / steps,
          real * 1e6 / steps);
    }
  }

  private static RunOutcome once(String flags, String program) {
    try (Simulation heap = new Simulation(Heaps.ofFlags("-XX:+UseSerialGC " + flags))) {
      return Heaps.attempt(heap, ReferenceJvm.workload(program), ReferenceJvm.runConfig(program));
    }
  }

  private static void tenTimes(String collector, String name, IntFunction<WorkloadSpec> workload) {
    long[] javaHeap = new long[2];
    double[] millis =
        Figures.interleaved(
            2,
            7,
            () -> scaled(collector, 1, workload, javaHeap),
            () -> scaled(collector, 10, workload, javaHeap));
    Figures.row(
        "%s, `%s` | %.0f ms | %.0f ms | %.1f | %d KiB | %d KiB",
        collector,
        name,
        millis[0],
        millis[1],
        millis[1] / millis[0],
        javaHeap[0] >> 10,
        javaHeap[1] >> 10);
  }

  /** Also notes how much Java heap the simulated heap holds on to. */
  private static double scaled(
      String collector, int scale, IntFunction<WorkloadSpec> workload, long[] javaHeap) {
    long before = javaHeapBytes();
    try (Simulation heap =
        new Simulation(
            Heaps.config(collector, BarrierKind.CARD, 96 * MIB * scale, 32 * MIB * scale, 512))) {
      double millis =
          timing(Heaps.attempt(heap, workload.apply(scale), RunConfig.DEFAULTS)).wallMillis();
      javaHeap[scale == 1 ? 0 : 1] = javaHeapBytes() - before;
      return millis;
    }
  }

  private static long javaHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static RunTiming timing(RunOutcome outcome) {
    Heaps.succeeded(outcome);
    return outcome.timing();
  }
}
