package dev.heaplab.heap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.memory.NativeMemory;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockOffsetTableTest {
  @ParameterizedTest
  @ValueSource(ints = {32, 64, 128, 256, 512, 1024})
  void followsRandomSplitsAndMergesOfBlocks(int cardSize) {
    Random random = new Random(cardSize);
    HeapLayout layout = new HeapLayout(5000L * cardSize, cardSize, true);
    Heap heap = Heap.of(layout);
    TreeSet<Long> starts = new TreeSet<>();
    starts.add(HeapLayout.START);
    starts.add(layout.end());
    try (NativeMemory memory = new NativeMemory(layout.totalBytes())) {
      heap.formatFree(memory, HeapLayout.START, layout.end());
      for (int round = 0; round < 150; round++) {
        long start = starts.floor(HeapLayout.START + random.nextLong(layout.heapBytes()));
        long end = starts.higher(start);
        long cut = start + 8 * (1 + random.nextLong(1L << random.nextInt(17)));
        if (random.nextInt(3) == 0 && start > HeapLayout.START) {
          starts.remove(start);
          Header.storeShape(memory, starts.lower(start), Shapes.free(end - starts.lower(start)));
          heap.bot().moveStart(memory, start, starts.lower(start), end);
        } else if (cut < end) {
          starts.add(cut);
          Header.storeShape(memory, start, Shapes.free(cut - start));
          Header.storeShape(memory, cut, Shapes.free(end - cut));
          heap.bot().moveStart(memory, start, cut, end);
        }
        assertThat(
                LongStream.range(0, layout.cardCount())
                    .map(card -> heap.bot().entry(memory, card))
                    .toArray())
            .isEqualTo(
                LongStream.range(0, layout.cardCount())
                    .map(card -> expectedEntry(starts, card, cardSize))
                    .toArray());
        long address = HeapLayout.START + random.nextLong(layout.heapBytes());
        assertThat(heap.bot().blockStart(memory, new Counters(), address))
            .isEqualTo(starts.floor(address));
      }
    }
  }

  private static long expectedEntry(TreeSet<Long> starts, long card, int cardSize) {
    long cardStart = HeapLayout.START + card * cardSize;
    long back = cardStart - starts.floor(cardStart);
    return back < cardSize
        ? back / 8
        : cardSize / 8 + Long.toHexString(back / cardSize).length() - 1;
  }
}
