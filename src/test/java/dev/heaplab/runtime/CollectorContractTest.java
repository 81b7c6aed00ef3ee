package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.heap.stats.Counter.RESCANNED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.KEEPING;
import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.Plan;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.programs.Queue;
import dev.heaplab.workload.programs.Shuffle;
import dev.heaplab.workload.script.Script;
import dev.heaplab.workload.script.ScriptOp;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every collector promises with every barrier, on heaps so small that they collect constantly.
 */
@ParameterizedClass
@MethodSource("dev.heaplab.runtime.Heaps#combinations")
@Timeout(120)
class CollectorContractTest {
  private static final Cache ENDLESS = new Cache(2000, 1L << 40, 24, 3);

  @Parameter(0)
  String collector;

  @Parameter(1)
  BarrierKind barrier;

  private HeapConfig tiny() {
    return Heaps.config(collector, barrier, 2 * MIB, 192 * KIB, 128);
  }

  private static long collections(RunResult result) {
    return result.count(YOUNG_COLLECTIONS)
        + result.count(FULL_COLLECTIONS)
        + result.counts().getOrDefault("g1.remarks", 0L);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64, 128, 256, 512, 1024})
  void keepsExactlyWhatAModelOfTheGraphKeeps(int cardSize) {
    boolean compactHeaders = Integer.numberOfTrailingZeros(cardSize) % 2 == 0;
    try (Simulation heap =
        new Simulation(
            Heaps.config(
                collector, barrier, 4 * MIB, 192 * KIB, cardSize, compactHeaders, Map.of()))) {
      AtomicInteger reachable = new AtomicInteger();
      // Parallel's eden cannot be smaller than 512 KiB.
      int steps = collector.equals("parallel") ? 70_000 : 40_000;
      RunConfig config = new RunConfig(Mode.DETERMINISTIC, cardSize, 1, 2, true, false);
      RunResult result =
          Heaps.run(
              heap,
              (Workload) mutator -> reachable.set(new RandomGraph(mutator).run(steps)),
              config);

      assertThat(result.count(VERIFIED_COLLECTIONS))
          .isEqualTo(collections(result))
          .isGreaterThan(5);
      assertThat(heap.metrics().cells()).isEqualTo(heap.read(HeapReader::stats).cells());
      Heaps.run(heap, Workload.collection(CollectionKind.FULL), KEEPING);
      HeapReader.Stats stats = heap.read(HeapReader::stats);
      assertThat(stats.objects()).isEqualTo(stats.reachable());
      assertThat(stats.objects().count()).isEqualTo(reachable.get());
      assertThat(heap.metrics().cells()).isEqualTo(stats.cells());
    }
  }

  @ParameterizedTest
  @EnumSource
  void losesNothingWithSeveralMutatorsAndMarkers(Mode mode) {
    try (Simulation heap =
        new Simulation(Heaps.config(collector, barrier, 8 * MIB, 256 * KIB, 256))) {
      RunConfig config = new RunConfig(mode, 3, 3, 2, true, false);
      assertThat(
              Heaps.run(heap, (Workload) mutator -> new RandomGraph(mutator).run(20_000), config)
                  .count(VERIFIED_COLLECTIONS))
          .isGreaterThan(5);
      RunResult shuffled = Heaps.run(heap, new Shuffle(300, 60_000L), config);
      assertThat(shuffled.count(VERIFIED_COLLECTIONS)).isGreaterThan(5);
      assertThat(shuffled.count(RESCANNED_OBJECTS) > 0)
          .isEqualTo(Heaps.hasOldSpace(heap.config().plan()));
      assertThat(heap.read(HeapReader::stats).reachable().count()).isEqualTo(3 * (1 + 2 * 300));
    }
  }

  @Test
  void theSameSeedGivesTheSameResultWhoeverReadsOrVerifies() {
    Shuffle shuffle = new Shuffle(500, 100_000L);
    RunResult quiet =
        Heaps.run(tiny(), shuffle, new RunConfig(Mode.DETERMINISTIC, 5, 3, 2, false, false));
    try (Simulation heap = new Simulation(tiny())) {
      var watched =
          CompletableFuture.supplyAsync(
              () ->
                  Heaps.run(
                      heap, shuffle, new RunConfig(Mode.DETERMINISTIC, 5, 3, 2, true, false)));
      while (!watched.isDone()) {
        heap.read(reader -> reader.stats().objects().count() + reader.map(0, MIB, 8).bins().size());
      }
      assertThat(watched.join())
          .usingRecursiveComparison()
          .ignoringFields("counts.verifiedCollections")
          .isEqualTo(quiet);
    }
    assertThat(Heaps.run(tiny(), shuffle, new RunConfig(Mode.DETERMINISTIC, 6, 3, 2, false, false)))
        .isNotEqualTo(quiet);
  }

  @ParameterizedTest
  @EnumSource
  void runningOutOfMemoryFailsOnlyThatRun(Mode mode) {
    try (Simulation heap =
        new Simulation(Heaps.config(collector, barrier, 4 * MIB, 192 * KIB, 128))) {
      RunOutcome outcome =
          Heaps.attempt(
              heap,
              new Queue(1_000_000, 1_000_000L, 40, false),
              new RunConfig(mode, 1, 2, 2, true, false));
      assertThat(outcome.error().kind()).isEqualTo("out_of_memory");
      assertThat(outcome.result().count(ALLOCATED_BYTES))
          .isGreaterThan(heap.collector().tenuredRoom().whenEmptyBytes() * 3 / 4);
      assertThat(
              Heaps.run(heap, new Queue(100, 50_000L, 40, true), VERIFIED).count(ALLOCATED_OBJECTS))
          .isEqualTo(100_000);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRunCanBeReadAndCancelledAndTheHeapUsedAgain(Mode mode) throws InterruptedException {
    try (Simulation heap = new Simulation(tiny())) {
      CountDownLatch collected = new CountDownLatch(5);
      RunControl control = new RunControl(_ -> collected.countDown());
      var running =
          CompletableFuture.supplyAsync(
              () ->
                  heap.run(
                      ENDLESS.prepare(WorkloadContext.DEFAULTS),
                      new RunConfig(mode, 1, 2, 2, true, false),
                      control));
      collected.await();

      HeapReader.Stats stats = heap.read(HeapReader::stats);
      assertThat(stats.reachable()).isNull();
      assertThat(stats.cells().values().stream().mapToLong(count -> count).sum())
          .isEqualTo(stats.objects().count())
          .isPositive();
      assertThat(heap.metrics().totals().get(ALLOCATED_BYTES)).isPositive();
      control.cancel();
      assertThat(running.join().error().kind()).isEqualTo(RunError.CANCELLED);
      assertThat(Heaps.run(heap, new Shuffle(100, 30_000L), KEEPING).count(VERIFIED_COLLECTIONS))
          .isPositive();
    }
  }

  @Test
  void closingEndsTheRunFirst() throws InterruptedException {
    Simulation heap = new Simulation(tiny());
    CountDownLatch collected = new CountDownLatch(1);
    RunControl control = new RunControl(_ -> collected.countDown());
    var running =
        CompletableFuture.supplyAsync(
            () ->
                heap.run(
                    ENDLESS.prepare(WorkloadContext.DEFAULTS),
                    new RunConfig(Mode.THREADS, 1, 2, 2, false, false),
                    control));
    collected.await();
    heap.close();
    assertThat(running.join().error().kind()).isEqualTo(RunError.CANCELLED);
    assertThatThrownBy(() -> heap.read(HeapReader::stats)).isInstanceOf(HeapClosedException.class);
  }

  @Test
  void reclaimsExactlyTheBytesOfTheObjectsThatDied() {
    try (Simulation heap = new Simulation(tiny())) {
      Script script =
          new Script(
              List.of(
                  new ScriptOp.Alloc("a", 0, 24L),
                  new ScriptOp.Alloc("b", 0, 24L),
                  new ScriptOp.Drop("b"),
                  new ScriptOp.Collect(CollectionKind.FULL)));
      assertThat(Heaps.run(heap, script, VERIFIED).count(RECLAIMED_BYTES)).isEqualTo(24);
    }
  }

  @Test
  void hasTheSpacesAndTheMarkingThatItsPlanDeclares() {
    try (Simulation heap = new Simulation(tiny())) {
      Plan plan = heap.config().plan();
      assertThat(heap.collector().spaces())
          .map(space -> space.name() + space.role())
          .containsExactlyInAnyOrderElementsOf(
              plan.spaces().stream().map(space -> space.name() + space.role()).toList());
      assertThat(heap.collector().concurrentMarking().isPresent())
          .isEqualTo(plan.marksConcurrently());
    }
  }
}
