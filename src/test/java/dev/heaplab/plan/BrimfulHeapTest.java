package dev.heaplab.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes that are powers of two leave no gap, so that some object's last slot ends its space. */
class BrimfulHeapTest {
  @ParameterizedTest
  @CsvSource({"Serial, -", "Serial, +", "Parallel, -", "Parallel, +", "G1, -", "G1, +"})
  void aHeapThatIsFilledToItsLastByteRunsOutOfMemory(String collector, String compact) {
    String flags =
        "-XX:+Use%sGC -Xms4m -Xmx4m -Xmn2m -XX:%sUseCompactObjectHeaders"
            .formatted(collector, compact);
    for (int sizeBytes : new int[] {256, 1 << 14, 1 << 20}) {
      for (boolean arrays : new boolean[] {false, true}) {
        try (Simulation heap = new Simulation(Heaps.ofFlags(flags))) {
          assertThat(Heaps.attempt(heap, chain(sizeBytes, arrays), Heaps.VERIFIED).error().kind())
              .as("%d bytes, arrays: %b", sizeBytes, arrays)
              .isEqualTo("out_of_memory");
        }
      }
    }
  }

  private static Workload chain(int sizeBytes, boolean arrays) {
    return mutator -> {
      Shapes shapes = mutator.shapes();
      int fields = (int) (sizeBytes - shapes.leastInstanceBytes(0)) / Refs.BYTES;
      int shape = arrays ? shapes.referenceArray(fields - 1) : shapes.instance(fields, 0);
      Roots roots = mutator.roots().create(Roots.Kind.STATICS);
      int head = roots.add(Refs.NULL);
      while (true) {
        int object = mutator.allocate(shape);
        mutator.store(object, shapes.slotCount(shape) - 1, roots.get(head));
        roots.set(head, object);
      }
    };
  }
}
