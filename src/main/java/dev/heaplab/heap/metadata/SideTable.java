package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.Bitmap;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Off-heap data whose size follows the heap's.
 *
 * @param size from the heap's geometry, in bytes
 */
public record SideTable(String name, ToLongFunction<HeapLayout> size) {
  public static final SideTable CARDS = new SideTable("card_table", HeapLayout::cardCount);
  public static final SideTable BOT = new SideTable("block_offset_table", HeapLayout::cardCount);
  public static final SideTable MARK_BITS =
      new SideTable("mark_bits", layout -> Bitmap.bytesFor(layout.end()));

  /** The tables of every heap, followed by a plan's own. */
  public static List<SideTable> commonAnd(List<SideTable> own) {
    return Stream.concat(Stream.of(CARDS, BOT, MARK_BITS), own.stream()).toList();
  }
}
