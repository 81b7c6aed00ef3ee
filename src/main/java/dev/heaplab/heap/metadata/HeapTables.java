package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Shapes;

/** The shapes and side tables of one heap. The bytes themselves are in a {@link Memory}. */
public record HeapTables(
    HeapLayout layout,
    Shapes shapes,
    CardTable cards,
    BlockOffsetTable bot,
    MarkBits marks,
    RegionGrid regions) {
  public static HeapTables of(HeapLayout layout, RegionGrid regions) {
    Shapes shapes = new Shapes(layout.compactHeaders());
    CardTable cards = new CardTable(layout);
    return new HeapTables(
        layout,
        shapes,
        cards,
        new BlockOffsetTable(layout, cards, shapes),
        new MarkBits(layout),
        regions);
  }

  /** Covers a range with free blocks, and enters them in the block offset table. */
  public void formatFree(Memory memory, long from, long to) {
    for (long start = from; start < to; start += Shapes.MAX_FREE_BYTES) {
      long end = Math.min(to, start + Shapes.MAX_FREE_BYTES);
      Header.storeShape(memory, start, Shapes.free(end - start));
      bot.record(memory, start, end);
    }
  }
}
