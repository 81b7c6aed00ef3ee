package dev.heaplab.plan.g1;

import static dev.heaplab.heap.stats.Counter.FULL_COLLECTIONS;
import static dev.heaplab.heap.stats.Counter.YOUNG_COLLECTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.verify.LostObject;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.runtime.Barriers;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.inspect.CellView;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.programs.Buffers;
import dev.heaplab.workload.programs.Cache;
import dev.heaplab.workload.script.Script;
import dev.heaplab.workload.script.ScriptOp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class G1Test {
  private static final long MIB = 1 << 20;

  private static Simulation heap(Map<String, Object> more) {
    Map<String, Object> fields =
        new HashMap<>(Map.of("collector", "g1", "size", "16m", "youngSize", "2m"));
    fields.putAll(more);
    return new Simulation(Heaps.of(fields));
  }

  /** Old a and b are roots, and c hangs from b. */
  private static List<ScriptOp> threeOldObjects(ScriptOp... then) {
    return Stream.concat(
            Stream.of(
                new ScriptOp.Alloc("a", 1, null),
                new ScriptOp.Alloc("b", 1, null),
                new ScriptOp.Alloc("c", 0, null),
                new ScriptOp.Store("b", 0, "c"),
                new ScriptOp.Drop("c"),
                new ScriptOp.Collect(CollectionKind.FULL)),
            Stream.of(then))
        .toList();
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

  @Test
  void thePreBarrierSavesAnObjectThatMovesBehindTheMarker() {
    try (Simulation heap = heap(Map.of())) {
      assertThat(
              Heaps.run(heap, (Workload) G1Test::hideFromTheMarker, Heaps.VERIFIED)
                  .count(G1Counters.SNAPSHOT_ENTRIES))
          .isOne();
      assertThat(heap.read(HeapReader::stats).objects().count()).isEqualTo(3);
    }
    try (Simulation heap = Barriers.without(Heaps.of(Map.of("collector", "g1", "size", "8m")))) {
      assertThat(
              Heaps.attempt(heap, (Workload) G1Test::hideFromTheMarker, Heaps.VERIFIED)
                  .error()
                  .lostObject())
          .isEqualTo(new LostObject(48, "NewBlack", 0, "NewBlack", 1, 0, false));
      Heaps.run(heap, Workload.collection(CollectionKind.FULL), Heaps.KEEPING);
      assertThat(heap.read(HeapReader::stats).objects().count()).isEqualTo(3);
    }
  }

  @Test
  void theVerifierKnowsThatWhatDiesDuringMarkingMustStillBeMarked() {
    Script dropsC =
        new Script(
            threeOldObjects(
                new ScriptOp.StartMarking(null),
                new ScriptOp.Store("b", 0, null),
                new ScriptOp.FinishMarking()));
    try (Simulation heap = heap(Map.of())) {
      assertThat(Heaps.records(heap, dropsC, Heaps.VERIFIED).getLast().floatingGarbageBytes())
          .isEqualTo(16);
    }
    try (Simulation heap = Barriers.without(Heaps.of(Map.of("collector", "g1", "size", "8m")))) {
      assertThatThrownBy(() -> Heaps.attempt(heap, dropsC, Heaps.VERIFIED))
          .hasMessageContaining("reachable at the snapshot");
    }
  }

  @Test
  void aScriptStepsMarkingAcrossRunsAndYoungPauses() {
    try (Simulation heap = heap(Map.of())) {
      RunResult first =
          Heaps.run(
              heap,
              new Script(
                  threeOldObjects(
                      new ScriptOp.StartMarking(null),
                      new ScriptOp.Inspect(),
                      new ScriptOp.MarkStep())),
              Heaps.VERIFIED);
      assertThat(first.inspections().getFirst().values())
          .map(CellView::state)
          .containsExactly("NewGrey", "NewGrey");
      assertThat(first.markSteps()).map(RunResult.MarkStep::id).containsExactly("b");
      assertThat(heap.metrics().cells())
          .isEqualTo(heap.read(HeapReader::stats).cells())
          .containsEntry("NewGrey", 2L);

      RunResult second =
          Heaps.run(
              heap,
              new Script(
                  List.of(
                      new ScriptOp.Alloc("d", 0, null),
                      new ScriptOp.Store("a", 0, "d"),
                      new ScriptOp.Collect(CollectionKind.YOUNG),
                      new ScriptOp.MarkStep(),
                      new ScriptOp.FinishMarking(),
                      new ScriptOp.Inspect())),
              Heaps.KEEPING);
      assertThat(second.markSteps()).map(RunResult.MarkStep::id).containsExactly("c");
      assertThat(second.inspections().getFirst().values())
          .map(cell -> cell.space() + " " + cell.state())
          .containsExactly("old NewBlack", "old NewBlack", "survivor NewWhite");
      assertThat(second.count(G1Counters.REMARKS)).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource
  void refinementMovesCardsIntoRememberedSetsAndLosesNone(Mode mode) {
    Map<String, Object> fields =
        Map.of(
            "collector",
            "g1",
            "size",
            "4m",
            "youngSize",
            "256k",
            "cardSize",
            32,
            "maxGCPauseMillis",
            1,
            "initiatingHeapOccupancyPercent",
            30);
    RunResult result =
        Heaps.run(
            G1Heaps.withSmallRegions(fields),
            new Cache(12_000, 200_000L, 16, 1),
            new RunConfig(mode, 1, 2, 2, true, false));
    for (Counter counter :
        List.of(
            G1Counters.REFINED_CARDS,
            G1Counters.SNAPSHOT_ENTRIES,
            G1Counters.REMARKS,
            G1Counters.MIXED_COLLECTIONS)) {
      assertThat(result.count(counter)).as(counter.path()).isPositive();
    }
  }

  @Test
  void remarkComesAfterTheMarkingDelay() {
    List<Long> pausesInFirstCycle = new ArrayList<>();
    for (long delay : List.of(0L, 7 * MIB)) {
      try (Simulation heap =
          heap(
              Map.of(
                  "size",
                  "32m",
                  "markingDelay",
                  delay,
                  "initiatingHeapOccupancyPercent",
                  1,
                  "maxTenuringThreshold",
                  0))) {
        pausesInFirstCycle.add(
            Heaps.records(heap, new Cache(1000, 200_000L, 64, 1), Heaps.VERIFIED).stream()
                .dropWhile(record -> !"concurrent_start".equals(record.variant()))
                .skip(1)
                .takeWhile(record -> record.variant() != null)
                .count());
      }
    }
    assertThat(pausesInFirstCycle).containsExactly(0L, 3L);
  }

  @Test
  void aTighterPauseGoalGivesASmallerEden() {
    Function<Long, RunResult> withGoal =
        millis ->
            Heaps.run(
                Heaps.of(Map.of("collector", "g1", "size", "128m", "maxGCPauseMillis", millis)),
                new Cache(60_000, 3_000_000L, 64, 4),
                RunConfig.DEFAULTS);
    assertThat(withGoal.apply(5L).count(YOUNG_COLLECTIONS))
        .isGreaterThan(3 * withGoal.apply(200L).count(YOUNG_COLLECTIONS));
  }

  @Test
  void theAdaptiveThresholdStartsLaterWhenThereIsRoom() {
    Function<Boolean, RunResult> adaptive =
        on ->
            Heaps.run(
                G1Heaps.withSmallRegions(
                    Map.of(
                        "collector",
                        "g1",
                        "size",
                        "8m",
                        "youngSize",
                        "256k",
                        "useAdaptiveIHOP",
                        on,
                        "initiatingHeapOccupancyPercent",
                        15)),
                new Cache(8_000, 1_000_000L, 32, 1),
                RunConfig.DEFAULTS);
    RunResult learning = adaptive.apply(true);
    assertThat(learning.count(G1Counters.REMARKS))
        .isBetween(4L, adaptive.apply(false).count(G1Counters.REMARKS) / 2);
    assertThat(learning.count(FULL_COLLECTIONS)).isZero();
  }

  @Test
  void aHumongousObjectShowsItsWasteEverywhere() {
    try (Simulation heap = heap(Map.of())) {
      RunResult result =
          Heaps.run(
              heap,
              new Script(
                  List.of(
                      new ScriptOp.Alloc("large", 1, MIB + 8),
                      new ScriptOp.Alloc("small", 0, null))),
              Heaps.VERIFIED);
      assertThat(result.counts())
          .containsAllEntriesOf(
              Map.of(
                  "regions.humongous",
                  2L,
                  "regions.eden",
                  1L,
                  "regions.free",
                  13L,
                  "regions.humongousWasteBytes",
                  MIB - 8));
      assertThat(heap.metrics().levels()).containsEntry(G1Counters.HUMONGOUS_WASTE_BYTES, MIB - 8);
      assertThat(heap.read(reader -> reader.map(0, 16 * MIB, 16)).spaces())
          .map(space -> space.name() + " " + space.capacityBytes() / MIB)
          .containsExactly("humongous 2", "free 13", "eden 1");
      assertThat(heap.read(reader -> reader.botLookup(MIB)).start()).isZero();
      assertThat(heap.read(HeapReader::stats).cards().used()).isEqualTo(2 * MIB / 512);
    }
  }

  /** The example of docs/collectors.md. */
  @ParameterizedTest
  @CsvSource({"1m, false", "8m, true"})
  void aHeapFillsUpWithWasteExactlyWhereARealJvmsDoes(
      String regionSize, boolean fits, @TempDir Path folder) throws Exception {
    String flags =
        "-XX:-UseSerialGC -XX:+UseG1GC -Xms128m -Xmx128m -XX:G1HeapRegionSize=" + regionSize;
    String output = new ReferenceJvm(folder).run(flags, "buffers 130 600 1400000 0 100 1");
    try (Simulation heap = new Simulation(Heaps.of(Map.of("collector", "g1", "jvmFlags", flags)))) {
      RunError error =
          Heaps.attempt(heap, new Buffers(130, 600L, 1_400_000, 0, 100), Heaps.VERIFIED).error();
      assertThat(output.contains("OutOfMemoryError")).isEqualTo(error != null).isEqualTo(!fits);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-Xmx96m | 1048576 | ",
        "-Xmx5g | 4194304 | ",
        "-Xmx64m -XX:G1HeapRegionSize=3m -Xmn16m | 4194304 | 16777216",
        "-Xms64m -Xmx64m -XX:G1HeapRegionSize=512k -XX:NewRatio=3 | 1048576 | 16777216",
        "-Xmx64m -XX:NewSize=8m | 1048576 | "
      })
  void readsItsFlagsAsHotSpotDoes(String flags, long regionSize, Long youngSize) {
    assertThat(Heaps.of(Map.of("collector", "g1", "jvmFlags", flags)).echo())
        .containsEntry("regionSize", regionSize)
        .containsEntry("youngSize", youngSize);
  }

  @Test
  void aJvmStartsWithTheFlagsOfAHeapAndTheyGiveThatHeapBack(@TempDir Path folder) throws Exception {
    Map<String, Object> fields =
        Map.of(
            "collector",
            "g1",
            "size",
            64 * MIB,
            "newSizePercent",
            10L,
            "maxNewSizePercent",
            40L,
            "mixedGCLiveThresholdPercent",
            70L,
            "oldCSetRegionThresholdPercent",
            20L,
            "useAdaptiveIHOP",
            false,
            "maxGCPauseMillis",
            50L);
    String flags = String.join(" ", Heaps.of(fields).jvmFlags().orElseThrow());
    assertThat(new ReferenceJvm(folder).run("-XX:-UseSerialGC " + flags, "queue 1 1 1 0"))
        .contains("elapsedMs");
    assertThat(Heaps.of(Map.of("jvmFlags", flags)).echo()).containsAllEntriesOf(fields);
  }
}
