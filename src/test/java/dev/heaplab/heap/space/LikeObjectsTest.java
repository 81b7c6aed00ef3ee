package dev.heaplab.heap.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikeObjectsTest {
  private static final int COUNT = 1000;
  private static final int SIZE_BYTES = 24;

  @ParameterizedTest
  @CsvSource({
    "0, false, 2",
    "0, true, 2",
    "1, false, 3",
    "1, true, 3",
    "2, false, 3",
    "2, true, 1"
  })
  void picksJustThoseWithReferencesUpToAnotherShape(int slots, boolean compact, int oneIn) {
    Shapes shapes = new Shapes(compact);
    int shape = shapes.instanceOfSize(slots, SIZE_BYTES);
    long end = (long) COUNT * SIZE_BYTES;
    Random random = new Random(slots);
    List<Long> holders = new ArrayList<>();
    List<Long> picked = new ArrayList<>();
    Counters counters = new Counters();
    try (NativeMemory memory = new NativeMemory(2 * end)) {
      // Payloads hold anything.
      memory.fill(0, 2 * end, (byte) 7);
      for (long object = 0; object < end; object += SIZE_BYTES) {
        memory.putLong(object, Header.fresh(shape));
        memory.zero(shapes.field(object, 0), shapes.field(object, slots));
        if (slots > 0 && random.nextInt(oneIn) == 0) {
          memory.putInt(shapes.field(object, random.nextInt(slots)), Refs.of(end));
          holders.add(object);
        }
      }

      LikeObjects like = new LikeObjects(memory, shapes, counters);
      long next = 0;
      while (next < end) {
        next = like.scan(next, 2 * end, shape);
        for (int i = 0; i < like.pickedCount(); i++) {
          picked.add(like.picked(i));
        }
      }

      assertThat(next).isEqualTo(end);
      assertThat(picked).isEqualTo(holders);
      assertThat(counters.get(Counter.RESCANNED_OBJECTS)).isEqualTo(slots == 0 ? 0 : COUNT);
      assertThat(counters.get(Counter.RESCANNED_SLOTS)).isEqualTo((long) COUNT * slots);
      assertThat(like.scan(0, SIZE_BYTES, shape)).isEqualTo(2 * SIZE_BYTES);
    }
  }
}
