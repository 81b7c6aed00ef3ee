package dev.heaplab.plan.parallel;

import static dev.heaplab.heap.stats.Counter.SURVIVOR_COPIED_BYTES;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.plan.shared.generations.Generations;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.GcBench;
import dev.heaplab.workload.programs.Queue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
  private static final String FLAGS = "-XX:+UseParallelGC -XX:ParallelGCThreads=1 ";

  private static List<CollectionRecord> records(
      String flags, WorkloadSpec workload, double millisPerMiB) {
    MutatorTime time = new MutatorTime(List.of(new MutatorTime.Point(MIB, millisPerMiB)));
    try (Simulation heap = new Simulation(Heaps.ofFlags(FLAGS + flags))) {
      return Heaps.records(
          heap, workload, RunConfig.DEFAULTS.pricedBy(Pricing.usual().orTimedBy(time)));
    }
  }

  private static List<Long> edenKiB(List<CollectionRecord> records) {
    return records.stream()
        .map(record -> record.change(Generations.EDEN).capacityBytes() >> 10)
        .toList();
  }

  /** Until a full collection, a JVM that spends over 1% in pauses does this whatever the times. */
  @Test
  void adaptiveSizingMovesEveryBorderAsOnARealJvm(@TempDir Path folder) throws Exception {
    String flags =
        "-XX:-UseSerialGC " + FLAGS + "-Xshare:off -Xms16m -Xmx300m -XX:GCTimeRatio=100000";
    String program = "cache 20000 6000000 64 3 7";
    ReferenceJvm.Log log = new ReferenceJvm(folder).log(flags, program);

    assertThat(log.pauses()).hasSizeGreaterThan(10);
    log.assertSimulatedAlike(flags, program);
  }

  @Test
  void edenDoublesWhilePausesAreDearAndShrinksWhenTheyAreCheap() {
    Queue churn = new Queue(200, 400_000L, 500, true);

    assertThat(edenKiB(records("-Xms16m -Xmx256m", churn, 0.01))).startsWith(4096L, 8192L, 8192L);
    List<Long> quiet = edenKiB(records("-XX:InitialHeapSize=96m -Xmx256m", churn, 1000));
    assertThat(quiet.subList(0, 4)).containsOnly(24L << 10);
    assertThat(quiet.getLast()).isLessThan(24L << 10);
  }

  @Test
  void aPauseGoalThatIsMissedStopsTheGrowth() {
    Queue kept = new Queue(4000, 200_000L, 500, true);

    assertThat(edenKiB(records("-Xms16m -Xmx256m -XX:MaxGCPauseMillis=1", kept, 0.01)))
        .allMatch(eden -> eden <= 4096);
  }

  @Test
  void aHeapThatOnlyCollectsExceedsTheOverheadLimit() {
    // It keeps one object in thirty, so each full collection frees a little.
    Workload filling =
        mutator -> {
          Roots kept = mutator.roots().create(Roots.Kind.HANDLES);
          int shape = mutator.shapes().primitiveArray(1, 1000);
          for (int i = 0; ; i++) {
            int object = mutator.allocate(shape);
            if (i % 30 == 0) {
              kept.add(object);
            }
          }
        };
    for (String sign : List.of("+", "-")) {
      String flags = FLAGS + "-Xms8m -Xmx8m -XX:" + sign + "UseGCOverheadLimit";
      try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
        RunError error = Heaps.attempt(heap, filling, RunConfig.DEFAULTS).error();

        assertThat(error.kind()).isEqualTo("out_of_memory");
        assertThat(error.message())
            .startsWith(sign.equals("+") ? "GC overhead limit exceeded" : "the simulated heap has");
      }
    }
  }

  @Test
  void workersThatTakeTurnsWasteAPlabEach() {
    GcBench trees = new GcBench(14, 14, 0, 4, 12);
    String flags = "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms32m -Xmx32m -Xmn12m";
    RunResult one =
        Heaps.run(Heaps.ofFlags(flags + " -XX:ParallelGCThreads=1"), trees, Heaps.VERIFIED);
    RunResult four =
        Heaps.run(Heaps.ofFlags(flags + " -XX:ParallelGCThreads=4"), trees, Heaps.VERIFIED);

    long pauses = one.count(YOUNG_COLLECTIONS);
    assertThat(four.count(YOUNG_COLLECTIONS)).isEqualTo(pauses).isPositive();
    assertThat(four.count(SURVIVOR_COPIED_BYTES) - one.count(SURVIVOR_COPIED_BYTES))
        .isBetween(1L, pauses * 4 * (32 << 10));
  }

  /** Every holder refers to the same few objects, so that workers meet at them. */
  @ParameterizedTest
  @ValueSource(strings = {"card", "cell_state"})
  void workersThatRaceKeepOneCopyOfEachObject(String barrier) {
    Workload shared =
        mutator -> {
          Roots roots = mutator.roots().create(Roots.Kind.HANDLES);
          int slots = 120_000;
          int table =
              roots.add(mutator.controls().allocateTenured(mutator.shapes().referenceArray(slots)));
          SplittableRandom random = new SplittableRandom(1);
          for (int round = 1; round <= 24; round++) {
            for (int i = 0; i < 2000; i++) {
              int object = mutator.allocate(mutator.shapes().instance(0, 45L * round));
              for (int alias = 0; alias < 40; alias++) {
                mutator.storeElement(roots.get(table), (i + 2000 * random.nextInt(60)), object);
              }
            }
            mutator.controls().collect(CollectionKind.YOUNG);
          }
        };
    String flags = "-XX:+UseParallelGC -XX:ParallelGCThreads=4 -Xms20m -Xmx20m -Xmn8m";
    try (Simulation heap =
        new Simulation(Heaps.of(Map.of("jvmFlags", flags, "barrier", barrier)))) {
      RunResult result = Heaps.run(heap, shared, new RunConfig(Mode.THREADS, 1, 1, 1, true, false));

      assertThat(result.count(VERIFIED_COLLECTIONS)).isGreaterThanOrEqualTo(24);
      assertThat(heap.metrics().cells()).isEqualTo(heap.stats().cells());
    }
  }
}
