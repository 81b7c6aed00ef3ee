package dev.heaplab.heap.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counters;
import java.util.List;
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
    HeapLayout layout = new HeapLayout(5000L * cardSize, cardSize, true, List.of());
    HeapTables heap = HeapTables.of(layout, RegionGrid.UNDIVIDED);
    TreeSet<Long> starts = new TreeSet<>();
    starts.add(Refs.HEAP_START);
    starts.add(layout.end());
    try (NativeMemory memory = new NativeMemory(layout.totalBytes())) {
      heap.formatFree(memory, Refs.HEAP_START, layout.end());
      for (int round = 0; round < 150; round++) {
        long start = starts.floor(Refs.HEAP_START + random.nextLong(layout.heapBytes()));
        long end = starts.higher(start);
        long cut = start + 8 * (1 + random.nextLong(1L << random.nextInt(17)));
        if (random.nextInt(3) == 0 && start > Refs.HEAP_START) {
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
        long address = Refs.HEAP_START + random.nextLong(layout.heapBytes());
        assertThat(heap.bot().blockStart(memory, new Counters(), address))
            .isEqualTo(starts.floor(address));
      }
    }
  }

  private static long expectedEntry(TreeSet<Long> starts, long card, int cardSize) {
    long cardStart = Refs.HEAP_START + card * cardSize;
    long back = cardStart - starts.floor(cardStart);
    return back < cardSize
        ? back / 8
        : cardSize / 8 + Long.toHexString(back / cardSize).length() - 1;
  }
}
