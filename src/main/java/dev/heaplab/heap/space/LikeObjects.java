package dev.heaplab.heap.space;

import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;

/**
 * Scans the neighbours under a card that have one shape, and picks out those with references. It
 * takes no branch on that, since the processor could not predict one (docs/performance.md).
 */
public final class LikeObjects {
  private static final int MOST_PICKED = 128;

  private final NativeMemory memory;
  private final Shapes shapes;
  private final Counters counters;
  private final long[] picked = new long[MOST_PICKED];
  private int pickedCount;

  public LikeObjects(NativeMemory memory, Shapes shapes, Counters counters) {
    this.memory = memory;
    this.shapes = shapes;
    this.counters = counters;
  }

  /** Whether a shape's slots lie within one word. */
  public static boolean takes(int shape) {
    return Shapes.kindAndSlots(shape) <= SlotWord.SLOTS;
  }

  /**
   * Scans some objects of a shape that this {@link #takes}, from one that starts by {@code last}.
   * Returns the address after them.
   */
  public long scan(long from, long last, int shape) {
    int sizeBytes = Shapes.smallSizeBytes(shape);
    int slots = Shapes.smallSlotCount(shape);
    long end = pick(from, Math.min(last, from + (MOST_PICKED - 1L) * sizeBytes), shape);
    if (slots > 0) {
      int count = (int) (end - from) / sizeBytes;
      counters.add(Counter.RESCANNED_OBJECTS, count);
      counters.add(Counter.RESCANNED_SLOTS, (long) count * slots);
    }
    return end;
  }

  private long pick(long from, long last, int shape) {
    NativeMemory.View view = memory.view();
    int sizeBytes = Shapes.smallSizeBytes(shape);
    long wordOffset = SlotWord.offset(shapes, shape);
    long mask = SlotWord.mask(shape);
    long[] objects = picked;
    int count = 0;
    long object = from;
    do {
      long refs = view.getLong(object + wordOffset) & mask;
      objects[count] = object;
      count += (int) ((refs | -refs) >>> (Long.SIZE - 1));
      object += sizeBytes;
    } while (object <= last && view.getInt(object + Header.SHAPE_OFFSET) == shape);
    pickedCount = count;
    return object;
  }

  public int pickedCount() {
    return pickedCount;
  }

  public long picked(int index) {
    return picked[index];
  }
}
