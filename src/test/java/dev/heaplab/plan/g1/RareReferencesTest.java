package dev.heaplab.plan.g1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunResult;
import dev.heaplab.workload.script.Script;
import dev.heaplab.workload.script.ScriptOp;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * References that G1 finds by paths of their own, which random graphs of small objects seldom take.
 */
@Timeout(120)
class RareReferencesTest {
  private static final int HUMONGOUS_SLOTS = 200_000;

  /** Runs a program that has one root, with every collection verified. */
  private static RunResult run(String regionSize, BiConsumer<Mutator, Roots> program) {
    try (Simulation heap =
        new Simulation(
            Heaps.of(
                Map.of(
                    "collector",
                    "g1",
                    "size",
                    "48m",
                    "youngSize",
                    "12m",
                    "regionSize",
                    regionSize)))) {
      return Heaps.run(
          heap,
          (Workload)
              mutator -> {
                Roots root = mutator.roots().create(Roots.Kind.STACK);
                root.push(Refs.NULL);
                program.accept(mutator, root);
              },
          Heaps.VERIFIED);
    }
  }

  private static int humongousBytes(Mutator mutator) {
    return mutator.allocate(mutator.shapes().primitiveArray(1, 800_000));
  }

  private static int cell(Mutator mutator) {
    return mutator.allocate(mutator.shapes().instance(1, 0));
  }

  private static ConcurrentMarking startMarking(Mutator mutator) {
    ConcurrentMarking marking = mutator.controls().concurrentMarking().orElseThrow();
    marking.startStepping(CollectionKind.FULL);
    return marking;
  }

  @ParameterizedTest
  @CsvSource({"root, 0", "young object, 0", "old object, 0", "nothing, 1"})
  void aPauseFreesAHumongousArrayOnlyIfNothingRefersToIt(String holder, int freed) {
    RunResult result =
        run(
            "1m",
            (mutator, root) -> {
              root.set(0, cell(mutator));
              if (holder.equals("old object")) {
                mutator.controls().collect(CollectionKind.FULL);
              }
              int array = humongousBytes(mutator);
              switch (holder) {
                case "root" -> root.set(0, array);
                case "young object", "old object" -> mutator.storeField(root.get(0), 0, array);
                default -> {}
              }
              mutator.controls().collect(CollectionKind.YOUNG);
              mutator.controls().collect(CollectionKind.YOUNG);
            });

    assertThat(result.count(G1Counters.EAGERLY_RECLAIMED)).isEqualTo(freed);
  }

  @Test
  void aDeadHumongousArrayOfReferencesWaitsForTheMarkerThatHasYetToScanIt() {
    RunResult result =
        run(
            "1m",
            (mutator, root) -> {
              root.set(0, mutator.allocate(mutator.shapes().referenceArray(HUMONGOUS_SLOTS)));
              int old = mutator.controls().allocateTenured(mutator.shapes().instance(1, 0));
              mutator.storeElement(root.get(0), 0, old);
              ConcurrentMarking marking = startMarking(mutator);
              root.set(0, mutator.loadElement(root.get(0), 0));
              mutator.controls().collect(CollectionKind.YOUNG);
              marking.finish();
            });

    assertThat(result.count(G1Counters.EAGERLY_RECLAIMED)).isZero();
  }

  @Test
  void aHumongousArrayThatIsFreedDuringMarkingIsOnNoMarkStack() {
    RunResult result =
        run(
            "1m",
            (mutator, root) -> {
              root.set(0, humongousBytes(mutator));
              ConcurrentMarking marking = startMarking(mutator);
              root.set(0, Refs.NULL);
              mutator.controls().collect(CollectionKind.YOUNG);
              assertThat(marking.step()).isEqualTo(Refs.NULL);
              marking.finish();
            });

    assertThat(result.count(G1Counters.EAGERLY_RECLAIMED)).isOne();
  }

  @Test
  void aCandidatesRememberedSetHasTheCardsOfHumongousArrays() {
    try (Simulation heap =
        new Simulation(
            Heaps.of(
                Map.of(
                    "collector", "g1", "size", "16m", "youngSize", "2m", "heapWastePercent", 0)))) {
      RunResult result =
          Heaps.run(
              heap,
              new Script(
                  List.of(
                      new ScriptOp.Alloc("large", 1, 800_000L),
                      new ScriptOp.Alloc("small", 0, null),
                      new ScriptOp.Store("large", 0, "small"),
                      new ScriptOp.Drop("small"),
                      new ScriptOp.Collect(CollectionKind.FULL),
                      new ScriptOp.StartMarking(null),
                      new ScriptOp.FinishMarking(),
                      new ScriptOp.Collect(CollectionKind.YOUNG),
                      new ScriptOp.Collect(CollectionKind.YOUNG))),
              Heaps.VERIFIED);

      assertThat(result.count(G1Counters.MIXED_COLLECTIONS)).isOne();
    }
  }

  @Test
  void nothingIsPromotedIntoAHalfFilledRegionThatARemarkHasFreed() {
    try (Simulation heap =
        new Simulation(
            Heaps.of(
                Map.of(
                    "collector",
                    "g1",
                    "size",
                    "16m",
                    "youngSize",
                    "2m",
                    "maxTenuringThreshold",
                    0)))) {
      RunResult result =
          Heaps.run(
              heap,
              new Script(
                  List.of(
                      new ScriptOp.Alloc("first", 0, null),
                      new ScriptOp.Collect(CollectionKind.YOUNG),
                      new ScriptOp.Drop("first"),
                      new ScriptOp.StartMarking(null),
                      new ScriptOp.FinishMarking(),
                      new ScriptOp.Alloc("second", 0, null),
                      new ScriptOp.Collect(CollectionKind.YOUNG),
                      new ScriptOp.Inspect())),
              Heaps.VERIFIED);

      assertThat(result.inspections().getFirst().get("second").space()).isEqualTo("old");
    }
  }

  @Test
  void aWeakRootFollowsItsObjectAndIsClearedByARemark() {
    run(
        "1m",
        (mutator, root) -> {
          int[] weak = {cell(mutator)};
          root.set(0, weak[0]);
          mutator
              .roots()
              .addWeak(
                  fates ->
                      weak[0] =
                          weak[0] == Refs.NULL ? Refs.NULL : fates.fate().applyAsInt(weak[0]));
          for (CollectionKind kind : List.of(CollectionKind.YOUNG, CollectionKind.FULL)) {
            int before = weak[0];
            mutator.controls().collect(kind);
            assertThat(weak[0]).as("%s", kind).isEqualTo(root.get(0)).isNotEqualTo(before);
          }
          root.set(0, Refs.NULL);
          startMarking(mutator).finish();
          assertThat(weak[0]).isEqualTo(Refs.NULL);
        });
  }

  @Test
  void slotsBeyondTheTaskQueuesCapacityAreEvacuatedToo() {
    int slots = 140_000;
    run(
        "4m",
        (mutator, root) -> {
          // An instance's slots are all pushed at once, where an array's come in chunks.
          root.set(0, mutator.allocate(mutator.shapes().instance(slots, 0)));
          for (int slot = 0; slot < slots; slot++) {
            int cell = cell(mutator);
            mutator.storeField(root.get(0), slot, cell);
          }
          mutator.controls().collect(CollectionKind.YOUNG);
          assertThat(mutator.controls().reachable().count()).isEqualTo(1 + slots);
        });
  }
}
