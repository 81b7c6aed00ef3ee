package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Shapes;

/**
 * Cuts the front off a free block while other threads walk the heap. The order of the stores keeps
 * the heap parsable throughout:
 *
 * <ol>
 *   <li>the remainder's header, which nobody can reach yet;
 *   <li>the front's header, from which a walker now steps to the remainder;
 *   <li>the remainder's BOT entries. The front keeps the block's start, and so its entries.
 * </ol>
 */
public final class BlockSplitter {
  private final BlockOffsetTable bot;

  public BlockSplitter(HeapTables heap) {
    bot = heap.bot();
  }

  /** Makes {@code [start, cut)} of the zeroed free block {@code [start, end)} a white object. */
  public void cutObject(Memory memory, long start, long cut, long end, int shape) {
    formatRemainder(memory, cut, end);
    Header.initialize(memory, start, shape);
    bot.moveStart(memory, start, cut, end);
  }

  /** Makes {@code [start, cut)} of the free block {@code [start, end)} a free block of its own. */
  public void cutFree(Memory memory, long start, long cut, long end) {
    formatRemainder(memory, cut, end);
    Header.storeShape(memory, start, Shapes.free(cut - start));
    bot.moveStart(memory, start, cut, end);
  }

  private static void formatRemainder(Memory memory, long cut, long end) {
    if (cut < end) {
      Header.storeShape(memory, cut, Shapes.free(end - cut));
    }
  }
}
