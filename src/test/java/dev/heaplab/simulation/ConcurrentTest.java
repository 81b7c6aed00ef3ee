package dev.heaplab.simulation;

import static dev.heaplab.simulation.Heaps.KEEPING;
import static dev.heaplab.simulation.Heaps.MIB;
import static dev.heaplab.simulation.Heaps.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.CollectionRecord;
import dev.heaplab.collector.ConcurrentMarking;
import dev.heaplab.collector.FreeSpace;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.verify.LostObject;
import dev.heaplab.workload.Queue;
import dev.heaplab.workload.Shuffle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConcurrentTest {
  private static HeapConfig config(BarrierKind barrier) {
    return Heaps.config(CollectorKind.CONCURRENT, barrier, 8 * MIB, MIB, 128);
  }

  /** Moves the only reference to c out of b, which is grey, into a, which is black. */
  private static void hideFromTheMarker(Mutator mutator) {
    int shape = mutator.shapes().instance(2, 0);
    int a = mutator.allocateTenured(shape);
    int b = mutator.allocateTenured(shape);
    mutator.roots().create(Roots.Kind.STACK).push(a);
    mutator.storeField(a, 0, b);
    mutator.storeField(b, 0, mutator.allocateTenured(shape));
    ConcurrentMarking marking = mutator.concurrentMarking().orElseThrow();
    marking.startStepping(CollectionKind.FULL);
    assertThat(marking.step()).isEqualTo(a);
    mutator.storeField(a, 1, mutator.loadField(b, 0));
    mutator.storeField(b, 0, Refs.NULL);
    marking.finish();
  }

  @ParameterizedTest
  @EnumSource
  void everyBarrierSavesAnObjectThatMovesBehindTheMarker(BarrierKind barrier) {
    try (Simulation heap = new Simulation(config(barrier))) {
      assertThat(Heaps.run(heap, ConcurrentTest::hideFromTheMarker, VERIFIED).barrier().fences())
          .isEqualTo(2);
      assertThat(heap.read(HeapReader::stats).objects().count()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutOneTheRunFailsBeforeTheSweepAndTheHeapRecovers(Mode mode) {
    try (Simulation heap =
        new Simulation(
            config(BarrierKind.CELL_STATE), _ -> new CollectorContractTest.NoBarrier())) {
      RunOutcome outcome =
          Heaps.attempt(
              heap, ConcurrentTest::hideFromTheMarker, new RunConfig(mode, 1, 1, 2, true, false));
      assertThat(outcome.error().lostObject())
          .isEqualTo(new LostObject(48, "NewWhite", 0, "NewBlack", 1, 0, false));
      assertThat(
              Heaps.run(heap, Workload.collection(CollectionKind.YOUNG), KEEPING).fullCollections())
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
                mutator.collect(CollectionKind.FULL);
                stack.push(first + 150_000 / Refs.WORD_BYTES);
                mutator.collect(CollectionKind.FULL);
              },
              VERIFIED);
      assertThat(result.bot().hops()).isPositive();
      assertThat(result.oldUsedBytes()).isEqualTo(100_000);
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
                mutator.collect(CollectionKind.YOUNG);
                assertThat(
                        mutator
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
            mutator.collect(CollectionKind.YOUNG);
            stack.pop();
            mutator.collect(CollectionKind.YOUNG);
            mutator.collect(CollectionKind.FULL);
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
      assertThat(records).map(CollectionRecord::kind).contains(CollectionKind.FULL);
      for (int i = 1; i < records.size(); i++) {
        long oldBytes = records.get(i - 1).spaces().getFirst().afterBytes();
        assertThat(records.get(i).kind() == CollectionKind.FULL)
            .isEqualTo(oldBytes > 8 * MIB * 2 / 3);
        CollectionRecord.SpaceChange space = records.get(i).spaces().getFirst();
        assertThat(
                space.afterBytes() + records.get(i).work().reclaimedBytes() - space.beforeBytes())
            .isLessThan(MIB * 6 / 10);
      }
    }
  }

  @Test
  void weakenedOrderingsForceVerificationOnThreadsAndPointToTheChecker() {
    HeapConfig weak =
        Heaps.config(
            CollectorKind.CONCURRENT,
            BarrierKind.CELL_STATE,
            8 * MIB,
            MIB,
            128,
            false,
            Map.of("barrierFence", "none"));
    assertThat(new RunConfig(Mode.THREADS, 1, 1, 1, false, false).on(weak).verify()).isTrue();
    try (Simulation heap = new Simulation(weak)) {
      RunOutcome outcome = Heaps.attempt(heap, new Shuffle(500, 100_000L), VERIFIED);
      assertThat(Heaps.succeeded(outcome).barrier().fences()).isZero();
      assertThat(outcome.warnings())
          .singleElement()
          .asString()
          .contains("barrierFence", "deterministic", "/v1/checks");
    }
  }
}
