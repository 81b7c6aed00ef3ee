package dev.heaplab.runtime;

import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunOutcome;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutShortTest {
  private static final int OBJECTS = 200_000;

  private static Simulation heap(String collector) {
    return new Simulation(
        Heaps.of(Map.of("collector", collector, "size", 64 * MIB, "youngSize", 24 * MIB)));
  }

  private static void allocate(Mutator mutator) {
    Roots roots = mutator.roots().create(Roots.Kind.STATICS);
    for (int i = 0; i < OBJECTS; i++) {
      roots.add(mutator.allocate(mutator.shapes().instance(1, 0)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "generational, YOUNG",
    "generational, FULL",
    "concurrent, YOUNG",
    "concurrent, FULL",
    "g1, YOUNG",
    "g1, FULL"
  })
  void aCollectionStopsHalfWayOnceTheHeapIsGivenUp(String collector, CollectionKind kind) {
    try (Simulation heap = heap(collector)) {
      RunOutcome outcome =
          Heaps.attempt(
              heap,
              (Workload)
                  mutator -> {
                    allocate(mutator);
                    heap.parts().memory().setAbandoned(true);
                    mutator.controls().collect(kind);
                  },
              RunConfig.DEFAULTS);
      assertThat(outcome.error().kind()).isEqualTo(RunError.CANCELLED);
      assertThat(outcome.result().count(Counter.ALLOCATED_OBJECTS)).isEqualTo(OBJECTS);
      assertThat(heap.isBroken()).isTrue();
      assertThatThrownBy(heap::stats).isInstanceOf(HeapClosedException.class);
    }
  }

  @Test
  void cancellingGivesUpAHeapThatHoldsOnlyTheRunsOwnObjects() {
    try (Simulation heap = heap("generational")) {
      RunControl control = new RunControl(_ -> {});
      heap.run(
          _ -> {
            control.cancel();
            // Stands for a pause that outlasts the grace.
            for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
                System.nanoTime() < end;
                LockSupport.parkNanos(1_000_000)) {
              heap.parts().memory().stopIfAbandoned();
            }
          },
          RunConfig.DEFAULTS,
          control);
      assertThat(heap.isBroken()).isTrue();
    }
  }

  @Test
  void readersOfAnIdleHeapDoNotWaitForEachOther() {
    try (Simulation heap = heap("g1")) {
      Heaps.run(heap, (Workload) CutShortTest::allocate, RunConfig.DEFAULTS);
      HeapReader.Stats stats =
          heap.read(
              _ ->
                  CompletableFuture.supplyAsync(heap::stats)
                      .orTimeout(60, TimeUnit.SECONDS)
                      .join());
      assertThat(stats.reachable().count()).isEqualTo(OBJECTS);
    }
  }
}
