package dev.heaplab.runtime;

import static dev.heaplab.heap.stats.Counter.COMMITTED_BYTES;
import static dev.heaplab.heap.stats.Counter.PEAK_COMMITTED_BYTES;
import static dev.heaplab.heap.stats.Counter.VERIFIED_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.inspect.HeapMap;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.programs.Queue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each of HotSpot's collectors promises of a heap that starts small. */
@ParameterizedClass
@ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseG1GC"})
@Timeout(120)
class GrowingHeapTest {
  /** It keeps 14 MB alive. */
  private static final Queue LARGE = new Queue(3500, 11_000L, 4000, true);

  @Parameter String collector;

  private static final class Budget implements Workspace.Lender {
    final AtomicLong lent = new AtomicLong();
    final long limit;

    Budget(long limit) {
      this.limit = limit;
    }

    @Override
    public void lend(long bytes) {
      if (lent.get() + bytes > limit) {
        throw new WorkspaceSpentException("spent");
      }
      lent.addAndGet(bytes);
    }

    @Override
    public void takeBack(long bytes) {
      lent.addAndGet(-bytes);
    }
  }

  private HeapConfig config(String flags) {
    return Heaps.ofFlags(collector + " " + flags);
  }

  @ParameterizedTest
  @EnumSource
  void itGrowsWithItsDataAndShrinksWithoutItAndEveryCollectionVerifies(Mode mode) {
    Budget budget = new Budget(Long.MAX_VALUE);
    RunConfig verified = new RunConfig(mode, 1, 2, 1, true, false);
    String flags = "-Xms8m -Xmx72m -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30";
    try (Simulation heap = new Simulation(config(flags), budget)) {
      RunResult full = Heaps.run(heap, LARGE, verified);
      long grown = full.count(COMMITTED_BYTES);
      assertThat(grown).isBetween(28_000_000L, 72 * MIB);
      assertThat(full.count(PEAK_COMMITTED_BYTES)).isBetween(grown, 72 * MIB);
      assertThat(heap.stats().committedBytes()).isEqualTo(grown);
      assertThat(heap.metrics().levels()).containsEntry(COMMITTED_BYTES, grown);
      assertThat(budget.lent.get()).isGreaterThan(grown - 8 * MIB);

      // Parallel resizes only in a collection that an allocation has caused.
      Workload oversized =
          mutator -> {
            for (int i = 0; i < 4; i++) {
              mutator.controls().collect(CollectionKind.FULL);
            }
            for (int i = 0; collector.contains("Parallel") && i < 12; i++) {
              mutator.allocate(mutator.shapes().primitiveArray(1, 13 * MIB));
            }
          };
      List<CollectionRecord> records = new ArrayList<>();
      Heaps.succeeded(heap.run(oversized, Heaps.VERIFIED, new RunControl(records::add)));
      assertThat(records).anyMatch(record -> record.committedBytes() < grown - 8 * MIB);

      assertThat(Heaps.run(heap, LARGE, verified).count(VERIFIED_COLLECTIONS)).isPositive();
    }
    assertThat(budget.lent).hasValue(0);
  }

  @Test
  void theLargestMaximumCostsOnlyWhatIsCommitted() {
    HeapConfig config = config("-Xms16m -Xmx31g");
    assertThat(config.offHeapBytes()).isLessThan(17 * MIB);
    try (Simulation heap = new Simulation(config, new Budget(160 * MIB))) {
      RunResult result = Heaps.run(heap, new Queue(1000, 40_000L, 500, true), Heaps.VERIFIED);

      assertThat(result.count(VERIFIED_COLLECTIONS)).isPositive();
      assertThat(heap.stats().reachable().count()).isEqualTo(2000);
      HeapMap map = heap.read(reader -> reader.map(0, Long.MAX_VALUE, 1024));
      assertThat(map.bins()).hasSizeBetween(256, 1024);
      assertThat(map.binBytes()).isLessThan(MIB);
      assertThatThrownBy(() -> heap.read(reader -> reader.botLookup(10_000 * MIB)))
          .hasMessageContaining("is in no space now");
    }
  }

  @Test
  void growthThatTheHostCannotSpareFailsTheRunAndIsNotTheHeapsOwnFailure() {
    try (Simulation heap = new Simulation(config("-Xms8m -Xmx1g"), new Budget(4 * MIB))) {
      assertThat(Heaps.attempt(heap, LARGE, RunConfig.DEFAULTS).error().kind())
          .isEqualTo(WorkspaceSpentException.KIND);
    }
  }

  @Test
  void aRunRepeatsByteForByte() {
    HeapConfig config = config("-Xms8m -Xmx64m");

    assertThat(Heaps.run(config, LARGE, RunConfig.DEFAULTS))
        .isEqualTo(Heaps.run(config, LARGE, RunConfig.DEFAULTS));
  }

  @Test
  void aHeapThatIsNotTouchedBeforehandCountsAlike() {
    HeapConfig config = config("-Xms32m -Xmx32m");
    try (Simulation lazy = Simulation.untimed(config, Workspace.Lender.UNLIMITED)) {
      assertThat(Heaps.run(lazy, LARGE, RunConfig.DEFAULTS))
          .isEqualTo(Heaps.run(config, LARGE, RunConfig.DEFAULTS));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:-DisableExplicitGC, full, full",
    "-XX:+DisableExplicitGC, '', ''",
    "-XX:+ExplicitGCInvokesConcurrent, full, young marking"
  })
  void systemGcObeysItsFlags(String flag, String stopTheWorld, String g1) {
    assertThat(kinds("-Xmx32m " + flag, mutator -> mutator.controls().systemGc()))
        .isEqualTo(collector.contains("G1") ? g1 : stopTheWorld);
    assertThat(kinds("-Xmx32m " + flag, Workload.collection(CollectionKind.FULL)))
        .isEqualTo("full");
  }

  @Test
  void classMetadataCausesAFullCollectionOrACycle() {
    assertThat(
            kinds(
                "-Xmx32m -XX:+DisableExplicitGC",
                mutator -> mutator.controls().metadataThreshold()))
        .isEqualTo(collector.contains("G1") ? "young marking" : "full");
  }

  private String kinds(String flags, Workload workload) {
    List<String> kinds = new ArrayList<>();
    try (Simulation heap = new Simulation(config(flags))) {
      Heaps.succeeded(
          heap.run(workload, Heaps.VERIFIED, new RunControl(record -> kinds.add(record.kind()))));
    }
    return String.join(" ", kinds);
  }
}
