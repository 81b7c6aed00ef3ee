package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.stats.Counter.BARRIER_FENCES;
import static dev.heaplab.heap.stats.Counter.BOT_HOPS;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.OLD_USED_BYTES;
import static dev.heaplab.heap.stats.Counter.RECLAIMED_BYTES;
import static dev.heaplab.runtime.Heaps.KEEPING;
import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.heap.verify.LostObject;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Barriers;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.programs.Queue;
import dev.heaplab.workload.programs.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConcurrentTest {
  private static HeapConfig config(BarrierKind barrier) {
    return Heaps.config("concurrent", barrier, 8 * MIB, MIB, 128);
  }

  /** Moves the only reference to c out of b, which is grey, into a, which is black. */
  private static void hideFromTheMarker(Mutator mutator) {
    int shape = mutator.shapes().instance(2, 0);
    int a = mutator.controls().allocateTenured(shape);
    int b = mutator.controls().allocateTenured(shape);
    mutator.roots().create(Roots.Kind.STACK).push(a);
    mutator.storeField(a, 0, b);
    mutator.storeField(b, 0, mutator.controls().allocateTenured(shape));
    ConcurrentMarking marking = mutator.controls().concurrentMarking().orElseThrow();
    marking.startStepping(CollectionKind.FULL);
    assertThat(marking.step()).isEqualTo(a);
    mutator.storeField(a, 1, mutator.loadField(b, 0));
    mutator.storeField(b, 0, Refs.NULL);
    marking.finish();
  }

  @ParameterizedTest
  @MethodSource("dev.heaplab.runtime.Heaps#concurrentBarriers")
  void everyBarrierSavesAnObjectThatMovesBehindTheMarker(BarrierKind barrier) {
    try (Simulation heap = new Simulation(config(barrier))) {
      assertThat(Heaps.run(heap, ConcurrentTest::hideFromTheMarker, VERIFIED).count(BARRIER_FENCES))
          .isEqualTo(2);
      assertThat(heap.read(HeapReader::stats).objects().count()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutOneTheRunFailsBeforeTheSweepAndTheHeapRecovers(Mode mode) {
    try (Simulation heap = Barriers.without(config(BarrierKind.CELL_STATE))) {
      RunOutcome outcome =
          Heaps.attempt(
              heap, ConcurrentTest::hideFromTheMarker, new RunConfig(mode, 1, 1, 2, true, false));
      assertThat(outcome.error().lostObject())
          .isEqualTo(new LostObject(48, "NewWhite", 0, "NewBlack", 1, 0, false));
      assertThat(
              Heaps.run(heap, Workload.collection(CollectionKind.YOUNG), KEEPING)
                  .count(FULL_COLLECTIONS))
          .isOne();
      assertThat(heap.read(HeapReader::stats).objects().count()).isEqualTo(3);
    }
  }

  @Test
  void aThreadsWordKeepsTheObjectThatItPointsIntoAndNothingElse() {
    try (Simulation heap = new Simulation(config(BarrierKind.CELL_STATE))) {
      RunResult result =
          Heaps.run(
              heap,
              mutator -> {
                int shape = mutator.shapes().instanceOfSize(0, 100_000);
                int first = mutator.allocate(shape);
                mutator.allocate(shape);
                Roots stack = mutator.roots().create(Roots.Kind.STACK);
                stack.push(first + 90_000 / Refs.WORD_BYTES);
                stack.push(-1);
                mutator.controls().collect(CollectionKind.FULL);
                stack.push(first + 150_000 / Refs.WORD_BYTES);
                mutator.controls().collect(CollectionKind.FULL);
              },
              VERIFIED);
      assertThat(result.count(BOT_HOPS)).isPositive();
      assertThat(result.count(OLD_USED_BYTES)).isEqualTo(100_000);
    }
  }

  @Test
  void deadNeighboursCoalesceAndTheHoleIsUsedAgain() {
    try (Simulation heap = new Simulation(config(BarrierKind.CARD))) {
      RunResult result =
          Heaps.run(
              heap,
              mutator -> {
                mutator.allocate(mutator.shapes().instanceOfSize(0, 1000));
                mutator.allocate(mutator.shapes().instanceOfSize(0, 3000));
                mutator
                    .roots()
                    .create(Roots.Kind.STACK)
                    .push(mutator.allocate(mutator.shapes().instanceOfSize(0, 1000)));
                mutator.controls().collect(CollectionKind.YOUNG);
                assertThat(
                        mutator
                            .controls()
                            .inspect(mutator.allocate(mutator.shapes().instanceOfSize(0, 4000)))
                            .offset())
                    .isZero();
              },
              VERIFIED);
      assertThat(result.freeSpace()).isEqualTo(FreeSpace.of(8 * MIB - 1000, 2, 8 * MIB - 5000));
    }
  }

  @Test
  void whatDiesAfterItIsMarkedFloatsUntilAFullCycle() {
    try (Simulation heap = new Simulation(config(BarrierKind.CELL_STATE))) {
      List<CollectionRecord> records = new ArrayList<>();
      heap.run(
          mutator -> {
            Roots stack = mutator.roots().create(Roots.Kind.STACK);
            stack.push(mutator.allocate(mutator.shapes().instanceOfSize(0, 64)));
            mutator.controls().collect(CollectionKind.YOUNG);
            stack.pop();
            mutator.controls().collect(CollectionKind.YOUNG);
            mutator.controls().collect(CollectionKind.FULL);
          },
          VERIFIED,
          new RunControl(records::add));
      assertThat(records).map(CollectionRecord::floatingGarbageBytes).containsExactly(0L, 64L, 0L);
      assertThat(records.getLast().timing().phases())
          .map(CollectionRecord.Phase::name)
          .containsExactly("roots", "mark", "fixpoint", "sweep");
      assertThat(records.getLast().timing().pauses()).hasSize(2);
    }
  }

  @Test
  void aCycleIsFullOnceTwoThirdsOfTheHeapAreOldAndPacingBoundsItsAllocation() {
    try (Simulation heap = new Simulation(config(BarrierKind.CELL_STATE))) {
      List<CollectionRecord> records =
          Heaps.records(heap, new Queue(10_000, 500_000L, 40, true), VERIFIED);
      assertThat(records).map(CollectionRecord::kind).contains("full");
      for (int i = 1; i < records.size(); i++) {
        long oldBytes = records.get(i - 1).spaces().getFirst().afterBytes();
        assertThat(records.get(i).is(CollectionKind.FULL)).isEqualTo(oldBytes > 8 * MIB * 2 / 3);
        CollectionRecord.SpaceChange space = records.get(i).spaces().getFirst();
        assertThat(space.afterBytes() + records.get(i).work(RECLAIMED_BYTES) - space.beforeBytes())
            .isLessThan(MIB * 6 / 10);
      }
    }
  }

  @Test
  void weakenedOrderingsForceVerificationOnThreadsAndPointToTheChecker() {
    HeapConfig weak =
        Heaps.config(
            "concurrent",
            BarrierKind.CELL_STATE,
            8 * MIB,
            MIB,
            128,
            false,
            Map.of("barrierFence", "none"));
    assertThat(new RunConfig(Mode.THREADS, 1, 1, 1, false, false).on(weak).verify()).isTrue();
    try (Simulation heap = new Simulation(weak)) {
      RunOutcome outcome = Heaps.attempt(heap, new Shuffle(500, 100_000L), VERIFIED);
      assertThat(Heaps.succeeded(outcome).count(BARRIER_FENCES)).isZero();
      assertThat(outcome.warnings())
          .singleElement()
          .asString()
          .contains("barrierFence", "deterministic", "/v1/checks");
    }
  }

  @Test
  void pastedFlagsDoNotMakeItClaimToBeSerial() {
    assertThat(Heaps.of(Map.of("collector", "concurrent", "jvmFlags", "-Xms8m -Xmx8m")).warnings())
        .isEmpty();
  }

  @Test
  void aHeaderThatCannotBeSeenIsNotCalledALostObject() {
    try (Simulation heap = new Simulation(config(BarrierKind.CARD))) {
      Workload intoFreeSpace =
          mutator -> {
            mutator.roots().create(Roots.Kind.STATICS).add(Refs.of(Refs.HEAP_START + MIB));
            mutator.controls().collect(CollectionKind.FULL);
          };
      assertThat(Heaps.attempt(heap, intoFreeSpace, RunConfig.DEFAULTS).error().kind())
          .isEqualTo("stale_header");
    }
  }
}
