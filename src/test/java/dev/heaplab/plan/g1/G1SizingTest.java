package dev.heaplab.plan.g1;

import static dev.heaplab.heap.stats.Counter.COMMITTED_BYTES;
import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.hotspot.log.price.MutatorTime;
import dev.heaplab.hotspot.log.price.Pricing;
import dev.heaplab.plan.g1.regions.RegionKind;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.programs.Queue;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** When G1 commits regions, and when it gives them up. */
class G1SizingTest {
  private static final String FLAGS = "-XX:+UseG1GC -Xshare:off -Xms16m -Xmx256m";
  private static final Queue CHURN = new Queue(200, 300_000L, 500, true);

  private static List<Long> sizesInMiB(String flags, double millisPerMiB) {
    MutatorTime time = new MutatorTime(List.of(new MutatorTime.Point(MIB, millisPerMiB)));
    RunConfig timed = RunConfig.DEFAULTS.pricedBy(Pricing.usual().orTimedBy(time));
    try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
      return Heaps.records(heap, CHURN, timed).stream()
          .map(record -> record.committedBytes() / MIB)
          .toList();
    }
  }

  @Test
  void itGrowsAfterFourPausesThatTookTooMuchOfTheTime() {
    // The fifth pause is the first to know of four, and the excess is large enough to double twice.
    assertThat(sizesInMiB(FLAGS, 0.01)).startsWith(16L, 16L, 16L, 16L, 48L);
  }

  @Test
  void aProgramThatSeldomPausesKeepsItsFirstSize() {
    assertThat(sizesInMiB(FLAGS, 100)).hasSizeGreaterThan(11).containsOnly(16L);
  }

  @Test
  void onlySinceJdk24DoesTheFirstPauseReplaceTheGuessedCostOfCopying() {
    assertThat(secondEdenMiB(25)).isGreaterThan(70);
    assertThat(secondEdenMiB(21)).isLessThan(30);
  }

  private static long secondEdenMiB(int jdk) {
    String flags = "-XX:+UseG1GC -Xms256m -Xmx256m -XX:ParallelGCThreads=2";
    try (Simulation heap = new Simulation(Heaps.of(Map.of("jvmFlags", flags, "jdk", jdk)))) {
      Queue startUp = new Queue(6000, 600_000L, 500, true);
      return Heaps.records(heap, startUp, RunConfig.DEFAULTS)
              .get(1)
              .change(RegionKind.EDEN.space())
              .beforeBytes()
          / MIB;
    }
  }

  @Test
  void aLaxTimeRatioGrowsItLess() {
    assertThat(sizesInMiB(FLAGS + " -XX:GCTimeRatio=1", 0.5).getLast())
        .isLessThan(sizesInMiB(FLAGS, 0.5).getLast());
  }

  @Test
  void classSharingAddsTheArchivesRegions() {
    assertThat(sizesInMiB(FLAGS.replace("-Xshare:off", ""), 100)).containsOnly(18L);
  }

  @Test
  void aHumongousObjectCommitsItsRegionsAndAFullCollectionFitsTheHeapToIt() {
    String flags = FLAGS + " -XX:InitiatingHeapOccupancyPercent=100";
    try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
      Workload large =
          mutator ->
              mutator
                  .roots()
                  .create(Roots.Kind.HANDLES)
                  .add(mutator.allocate(mutator.shapes().primitiveArray(1, 30 * MIB - 16)));
      RunResult allocated = Heaps.run(heap, large, Heaps.VERIFIED);
      assertThat(allocated.count(FULL_COLLECTIONS)).isZero();
      assertThat(allocated.count(COMMITTED_BYTES)).isEqualTo(30 * MIB);

      Workload full = Workload.collection(CollectionKind.FULL);
      // At least 40% free, and then the least heap.
      assertThat(Heaps.run(heap, full, Heaps.KEEPING).count(COMMITTED_BYTES)).isEqualTo(50 * MIB);
      assertThat(Heaps.run(heap, full, Heaps.VERIFIED).count(COMMITTED_BYTES)).isEqualTo(16 * MIB);
    }
  }

  @Test
  void evacuationNeverFailsBelowTheMaximum() {
    RunResult result =
        Heaps.run(Heaps.ofFlags(FLAGS), new Queue(60_000, 60_000L, 500, true), RunConfig.DEFAULTS);

    assertThat(result.count(G1Counters.EVACUATION_FAILURES)).isZero();
    assertThat(result.count(FULL_COLLECTIONS)).isZero();
    assertThat(result.count(COMMITTED_BYTES)).isGreaterThan(32_000_000);
  }

  @Test
  void aRunWithoutALogSaysOnceWhatTimesItAssumed() {
    try (Simulation heap = new Simulation(Heaps.ofFlags(FLAGS))) {
      assertThat(Heaps.attempt(heap, CHURN, RunConfig.DEFAULTS).warnings())
          .singleElement()
          .asString()
          .contains("without a calibration log", "500 MiB a second");
    }
  }
}
