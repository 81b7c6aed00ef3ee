package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;

/**
 * Quick ways with leaves: small objects whose slots are all null. They often come in long runs of
 * one shape, which is then decoded once (docs/performance.md).
 */
public final class Leaves {
  private final NativeMemory memory;
  private final Shapes shapes;

  public Leaves(NativeMemory memory, Shapes shapes) {
    this.memory = memory;
    this.shapes = shapes;
  }

  /** How many leaves of a shape follow each other from an address, and end by a limit. */
  public int count(long from, long limit, int shape) {
    int sizeBytes = Shapes.smallSizeBytes(shape);
    return Shapes.isSmall(shape)
            && from + sizeBytes <= limit
            && memory.getInt(from + Header.SHAPE_OFFSET) == shape
        ? countFrom(from, limit - sizeBytes, shape)
        : 0;
  }

  private int countFrom(long from, long last, int shape) {
    NativeMemory.View view = memory.view();
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long firstSlot = shapes.firstSlot(0, shape);
    int slots = Shapes.smallSlotCount(shape);
    int count = 0;
    long object = from;
    while (object <= last
        && view.getInt(object + Header.SHAPE_OFFSET) == shape
        && areNull(view, object + firstSlot, slots)) {
      count++;
      object += sizeBytes;
    }
    return count;
  }

  /** Counts those leaves as scanned under a card, and returns the address after them. */
  public long rescan(long from, long limit, int shape, Counters counters) {
    long count = count(from, limit, shape);
    if (count > 0 && Shapes.smallSlotCount(shape) > 0) {
      counters.add(Counter.RESCANNED_OBJECTS, count);
      counters.add(Counter.RESCANNED_SLOTS, count * Shapes.smallSlotCount(shape));
    }
    return from + count * Shapes.smallSizeBytes(shape);
  }

  /**
   * Evacuates what a row of slots refers to, for as long as that is a leaf within {@code [low,
   * high)} with the header of a small object that is not forwarded. Returns how many it copied.
   *
   * @param step from one slot to the next, up or down
   * @param firstCopy from where there is room for {@code most} copies
   */
  public int evacuate(
      long from,
      int step,
      int most,
      long low,
      long high,
      long header,
      long firstCopy,
      long newHeader) {
    NativeMemory.View view = memory.view();
    int shape = Header.shape(header);
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long firstSlot = shapes.firstSlot(0, shape);
    int slots = Shapes.smallSlotCount(shape);
    long end = from + (long) most * step;
    long copy = firstCopy;
    long slot = from;
    while (slot != end) {
      long object = Refs.address(view.getInt(slot));
      if (object < low
          || object >= high
          || view.getLong(object) != header
          || !areNull(view, object + firstSlot, slots)) {
        break;
      }
      // Payloads are never read, so a leaf's copy needs only its slots cleared.
      clear(view, copy + firstSlot, slots);
      view.putLong(copy, newHeader);
      view.putInt(object, Header.forwardingMark(Refs.of(copy)));
      view.putInt(slot, Refs.of(copy));
      copy += sizeBytes;
      slot += step;
    }
    return (int) Math.abs(slot - from) / Refs.BYTES;
  }

  private static boolean areNull(NativeMemory.View view, long first, int slots) {
    long slot = first + (long) slots * Refs.BYTES;
    while (slot - first >= Long.BYTES) {
      slot -= Long.BYTES;
      if (view.getLong(slot) != 0) {
        return false;
      }
    }
    return slot == first || view.getInt(first) == Refs.NULL;
  }

  private static void clear(NativeMemory.View view, long first, int slots) {
    // An odd slot takes the four bytes before it along, which are the header's.
    long slot = first + (long) slots * Refs.BYTES;
    while (slot > first) {
      slot -= Long.BYTES;
      view.putLong(slot, 0);
    }
  }
}
