package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
  private final AtomicLong lent = new AtomicLong();
  private final Workspace workspace =
      new Workspace(
          new Workspace.Lender() {
            @Override
            public void lend(long bytes) {
              lent.addAndGet(bytes);
            }

            @Override
            public void takeBack(long bytes) {
              lent.addAndGet(-bytes);
            }
          });

  @Test
  void aListOfSeveralBlocksIsBorrowedAndFreedWithItsWorkspace() {
    int size = 9_000_000;
    IntList list =
        workspace.call(
            () -> {
              IntList filled = new IntList();
              IntStream.range(0, size).forEach(filled::push);
              return filled;
            });
    assertThat(IntStream.range(0, size).allMatch(i -> list.get(i) == i)).isTrue();
    assertThat(lent.get()).isBetween(4L * size, 4L * size + (16 << 20));
    workspace.close();
    assertThat(lent).hasValue(0);
  }

  @Test
  void aTableBehavesLikeAMap() {
    Random random = new Random(1);
    Map<Long, Integer> model = new HashMap<>();
    try (LongIntTable table = new LongIntTable()) {
      for (int step = 0; step < 100_000; step++) {
        long key = (long) random.nextInt(-30, 30) << 32 | random.nextInt(50);
        int value = random.nextInt(3);
        Integer former = value == 0 ? model.remove(key) : model.put(key, value);
        assertThat(table.put(key, value)).isEqualTo(former == null ? 0 : former);
      }
      Map<Long, Integer> found = new HashMap<>();
      table.forEach(found::put);
      assertThat(found).isEqualTo(model);
    }
  }
}
