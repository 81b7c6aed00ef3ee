package dev.heaplab.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick way with runs of like objects must change nothing but the time. */
class LikeRunsTest {
  private record Outcome(List<Integer> places, Map<String, Long> counts) {}

  @ParameterizedTest
  @CsvSource({"Serial, false", "Serial, true", "G1, false", "G1, true"})
  void objectsInRunsEndUpWhereThoseWithTooManySlotsDo(String collector, boolean compact) {
    String flags =
        "-XX:+Use%sGC -Xms32m -Xmx32m -Xmn4m -XX:MaxTenuringThreshold=2 -XX:%sUseCompactObjectHeaders"
            .formatted(collector, compact ? "+" : "-");

    Outcome quick = run(flags, 0);

    assertThat(quick.counts().get("promotedBytes")).isGreaterThan(Heaps.MIB);
    assertThat(quick.counts().get("cards.scanned")).isPositive();
    assertThat(quick).isEqualTo(run(flags, 3));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 15})
  void aScavengeOfManyShortRunsBorrowsNothingAndCountsEachObjectOnce(int threshold) {
    int length = 90_000;
    Workload alternate =
        mutator -> {
          Roots roots = mutator.roots().create(Roots.Kind.STATICS);
          roots.add(mutator.allocate(mutator.shapes().referenceArray(length)));
          for (int i = 0; i < length; i++) {
            int object = mutator.allocate(mutator.shapes().instance(1, 0));
            mutator.storeField(object, 0, i % 3 == 0 ? object : Refs.NULL);
            mutator.storeElement(roots.get(0), i, object);
          }
          mutator.controls().collect(CollectionKind.YOUNG);
        };
    Workspace.Lender none =
        new Workspace.Lender() {
          @Override
          public void lend(long bytes) {
            throw new WorkspaceSpentException("nothing to lend");
          }

          @Override
          public void takeBack(long bytes) {}
        };
    HeapConfig config =
        Heaps.ofFlags(
            "-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn32m -XX:MaxTenuringThreshold=" + threshold);
    try (Simulation heap = new Simulation(config, none)) {
      List<CollectionRecord> records = new ArrayList<>();
      Heaps.succeeded(heap.run(alternate, RunConfig.DEFAULTS, new RunControl(records::add)));

      assertThat(records).hasSize(1);
      assertThat(records.getFirst().cells().values().stream().mapToLong(Long::longValue).sum())
          .isEqualTo(length + 1L);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHumongousArrayThatARunHidesIsNotReclaimed(boolean behindAnObject) {
    Workload hide =
        mutator -> {
          Roots roots = mutator.roots().create(Roots.Kind.STATICS);
          roots.add(mutator.allocate(mutator.shapes().referenceArray(200)));
          for (int i = 0; i < 200; i++) {
            int object = mutator.allocate(mutator.shapes().instance(2, 0));
            mutator.storeElement(roots.get(0), i, object);
          }
          int hidden = mutator.allocate(mutator.shapes().primitiveArray(1, 600_000));
          if (behindAnObject) {
            mutator.storeField(mutator.loadElement(roots.get(0), 120), 1, hidden);
          } else {
            mutator.storeElement(roots.get(0), 120, hidden);
          }
          mutator.allocate(mutator.shapes().primitiveArray(1, 600_000));
          mutator.controls().collect(CollectionKind.YOUNG);
        };
    try (Simulation heap = new Simulation(Heaps.ofFlags("-XX:+UseG1GC -Xms32m -Xmx32m"))) {
      assertThat(Heaps.run(heap, hide, Heaps.VERIFIED).counts())
          .containsEntry("g1.eagerlyReclaimed", 1L);
    }
  }

  /**
   * Arrays of like objects, with holes and strangers among them, that overflow the survivors. Some
   * refer to a neighbour, to an array of any age, or to an object that nothing else holds.
   */
  private static Outcome run(String flags, int leastSlots) {
    List<Integer> places = new ArrayList<>();
    Workload fill =
        mutator -> {
          Random random = new Random(1);
          Roots arrays = mutator.roots().create(Roots.Kind.STATICS);
          for (int round = 0; round < 600; round++) {
            int length = 1 + random.nextInt(700);
            arrays.add(mutator.allocate(mutator.shapes().referenceArray(length)));
            int slots = random.nextInt(3);
            int sizeBytes = 24 + 8 * random.nextInt(3);
            int usual =
                Math.max(leastSlots, slots) == 0
                    ? mutator.shapes().primitiveArray(1, sizeBytes - 16)
                    : mutator.shapes().instanceOfSize(Math.max(leastSlots, slots), sizeBytes);
            int stranger = mutator.shapes().instanceOfSize(3, 56);
            // Now and then an old array takes the new objects, and so has dirty cards.
            int root = round % 5 == 0 ? random.nextInt(arrays.size()) : round;
            for (int i = 0;
                i < mutator.shapes().slotCount(mutator.shapeOf(arrays.get(root)));
                i++) {
              mutator.storeElement(arrays.get(root), i, Refs.NULL);
              if (random.nextInt(30) == 0) {
                continue;
              }
              int object = mutator.allocate(random.nextInt(40) == 0 ? stranger : usual);
              mutator.storeElement(arrays.get(root), i, object);
              for (int field = 0; field < slots; field++) {
                int value =
                    switch (random.nextInt(32)) {
                      case 0 ->
                          mutator.loadElement(arrays.get(root), Math.max(0, i - random.nextInt(3)));
                      case 1 -> arrays.get(random.nextInt(arrays.size()));
                      case 2 -> mutator.allocate(stranger);
                      default -> Refs.NULL;
                    };
                mutator.storeField(mutator.loadElement(arrays.get(root), i), field, value);
              }
            }
            mutator.allocate(mutator.shapes().primitiveArray(1, 30_000));
          }
          arrays.forEach(
              array -> {
                for (int i = 0; i < mutator.shapes().slotCount(mutator.shapeOf(array)); i++) {
                  places.add(mutator.loadElement(array, i));
                }
              });
        };
    try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
      Map<String, Long> counts = new HashMap<>(Heaps.run(heap, fill, Heaps.VERIFIED).counts());
      // These follow where slots end, and LikeObjectsTest checks them.
      counts.keySet().removeIf(name -> name.startsWith("marking.rescanned"));
      return new Outcome(places, counts);
    }
  }
}
