package dev.heaplab.heap.object;

import static dev.heaplab.heap.object.Refs.WORD_BYTES;

import dev.heaplab.heap.memory.WorkspaceSpentException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A shape is an int that gives a block's kind, size and number of slots. Slots come first in an
 * object, and sizes are HotSpot's.
 *
 * <pre>
 * small  0  kind:2  slots:14  words:15
 * free   10 words:30
 * large  11 kind:2 count:28   a reference array's length, or the words of an object without slots
 * other  11 11 index:28       into this heap's table
 * </pre>
 *
 * All but the last describe themselves, so scanning needs no lookup, and a workload in which every
 * object has a size of its own fills no table.
 */
public final class Shapes {
  /** No object is larger than the largest heap. */
  public static final long MAX_OBJECT_BYTES = 1L << 35;

  public static final long MAX_FREE_BYTES = ((1L << 30) - 1) * WORD_BYTES;

  private static final int WORDS_MASK = (1 << 15) - 1;
  private static final int SLOTS_SHIFT = 15;
  private static final int SLOTS_MASK = (1 << 14) - 1;
  private static final int KIND_SHIFT = 29;
  private static final int TAG_MASK = 0b11 << 30;
  private static final int FREE_TAG = 0b10 << 30;
  private static final int LARGE_TAG = 0b11 << 30;
  private static final int LARGE_KIND_SHIFT = 28;
  private static final int COUNT_MASK = (1 << LARGE_KIND_SHIFT) - 1;
  private static final int TABLE_TAG = LARGE_TAG | 0b11 << LARGE_KIND_SHIFT;
  private static final int MOST_IN_TABLE = 1 << 15;
  private static final List<BlockKind> KINDS = List.of(BlockKind.values());
  private static final int REFERENCE_ARRAY = KINDS.indexOf(BlockKind.REFERENCE_ARRAY);

  private record Large(BlockKind kind, int slots, long sizeBytes) {}

  private final int instanceHeaderBytes;
  private final int arrayHeaderBytes;
  private final Map<Large, Integer> shapeOfLarge = new HashMap<>();
  private final Map<Integer, Large> largeOfShape = new ConcurrentHashMap<>();

  public Shapes(boolean compactHeaders) {
    instanceHeaderBytes = SlotLayout.of(compactHeaders).instanceHeaderBytes();
    arrayHeaderBytes = instanceHeaderBytes + Integer.BYTES;
  }

  /** An instance with these fields. */
  public int instance(int slots, long primitiveBytes) {
    return instanceOfSize(slots, leastInstanceBytes(slots) + primitiveBytes);
  }

  /** An instance of this whole size, rounded up to a word, and grown if its slots need it. */
  public int instanceOfSize(int slots, long sizeBytes) {
    return shape(BlockKind.INSTANCE, slots, Math.max(leastInstanceBytes(slots), sizeBytes));
  }

  /** A header and so many slots, before rounding. */
  public long leastInstanceBytes(int slots) {
    return instanceHeaderBytes + (long) slots * Refs.BYTES;
  }

  public int referenceArray(int length) {
    return shape(BlockKind.REFERENCE_ARRAY, length, arrayHeaderBytes + (long) length * Refs.BYTES);
  }

  public int primitiveArray(int elementBytes, long length) {
    long sizeBytes = Refs.alignUp(arrayHeaderBytes, elementBytes) + elementBytes * length;
    return shape(BlockKind.PRIMITIVE_ARRAY, 0, sizeBytes);
  }

  public static int free(long sizeBytes) {
    return FREE_TAG | (int) (sizeBytes / WORD_BYTES);
  }

  private int shape(BlockKind kind, int slots, long sizeBytes) {
    long words = (sizeBytes + WORD_BYTES - 1) / WORD_BYTES;
    if (words <= WORDS_MASK && slots <= SLOTS_MASK) {
      return KINDS.indexOf(kind) << KIND_SHIFT | slots << SLOTS_SHIFT | (int) words;
    }
    long count = kind == BlockKind.REFERENCE_ARRAY ? slots : words;
    if (count <= COUNT_MASK && (slots == 0 || kind == BlockKind.REFERENCE_ARRAY)) {
      return LARGE_TAG | KINDS.indexOf(kind) << LARGE_KIND_SHIFT | (int) count;
    }
    return intern(new Large(kind, slots, words * WORD_BYTES));
  }

  private synchronized int intern(Large large) {
    if (shapeOfLarge.size() == MOST_IN_TABLE && !shapeOfLarge.containsKey(large)) {
      throw new WorkspaceSpentException(
          "A heap can have "
              + MOST_IN_TABLE
              + " different shapes of large instances with slots; use a new heap");
    }
    int shape = shapeOfLarge.computeIfAbsent(large, _ -> TABLE_TAG | largeOfShape.size());
    largeOfShape.putIfAbsent(shape, large);
    return shape;
  }

  private Large large(int shape) {
    Large large = largeOfShape.get(shape);
    if (large == null) {
      throw new IllegalStateException("0x" + Integer.toHexString(shape) + " is not a shape");
    }
    return large;
  }

  public static boolean isSmall(int shape) {
    return shape >= 0;
  }

  public static boolean isFree(int shape) {
    return (shape & TAG_MASK) == FREE_TAG;
  }

  /** The size of a shape that {@link #isSmall}. */
  public static int smallSizeBytes(int shape) {
    return (shape & WORDS_MASK) * WORD_BYTES;
  }

  /** The slots of a shape that {@link #isSmall}. */
  public static int smallSlotCount(int shape) {
    return shape >>> SLOTS_SHIFT & SLOTS_MASK;
  }

  /** For a small instance its slots, and for any other shape more than one can have. */
  public static int kindAndSlots(int shape) {
    return shape >>> SLOTS_SHIFT;
  }

  public long sizeBytes(int shape) {
    return isSmall(shape) ? smallSizeBytes(shape) : sizeBytesSlow(shape);
  }

  private long sizeBytesSlow(int shape) {
    if (isFree(shape)) {
      return (long) (shape & ~TAG_MASK) * WORD_BYTES;
    }
    if (isInTable(shape)) {
      return large(shape).sizeBytes();
    }
    long count = shape & COUNT_MASK;
    return largeKind(shape) == REFERENCE_ARRAY
        ? Refs.alignUp(arrayHeaderBytes + count * Refs.BYTES, WORD_BYTES)
        : count * WORD_BYTES;
  }

  private static boolean isInTable(int shape) {
    return (shape & TABLE_TAG) == TABLE_TAG;
  }

  private static int largeKind(int shape) {
    return (shape & ~TAG_MASK) >>> LARGE_KIND_SHIFT;
  }

  public int slotCount(int shape) {
    return isSmall(shape) ? smallSlotCount(shape) : slotCountSlow(shape);
  }

  private int slotCountSlow(int shape) {
    if (isInTable(shape)) {
      return large(shape).slots();
    }
    return !isFree(shape) && largeKind(shape) == REFERENCE_ARRAY ? shape & COUNT_MASK : 0;
  }

  public BlockKind kind(int shape) {
    if (isSmall(shape)) {
      return KINDS.get(shape >>> KIND_SHIFT);
    }
    if (isInTable(shape)) {
      return large(shape).kind();
    }
    return isFree(shape) ? BlockKind.FREE : KINDS.get(largeKind(shape));
  }

  public boolean isReferenceArray(int shape) {
    return isSmall(shape)
        ? shape >>> KIND_SHIFT == REFERENCE_ARRAY
        : kind(shape) == BlockKind.REFERENCE_ARRAY;
  }

  public long firstSlot(long object, int shape) {
    return object + (isReferenceArray(shape) ? arrayHeaderBytes : instanceHeaderBytes);
  }

  /** The address after the last slot. */
  public long slotsEnd(long object, int shape) {
    return firstSlot(object, shape) + (long) slotCount(shape) * Refs.BYTES;
  }

  /**
   * 1 for a small reference array, and 0 for any other small shape that has slots, with no branch.
   */
  static int smallArrayBit(int shape) {
    return (shape >>> KIND_SHIFT) / REFERENCE_ARRAY;
  }

  public SlotLayout slotLayout() {
    return new SlotLayout(instanceHeaderBytes);
  }

  public long field(long instance, int index) {
    return instance + instanceHeaderBytes + (long) index * Refs.BYTES;
  }

  public long element(long array, int index) {
    return array + arrayHeaderBytes + (long) index * Refs.BYTES;
  }
}
