package dev.heaplab.heap.object;

import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;

/**
 * The first word of every block.
 *
 * <pre>
 * byte       0       1      2..3    4..7
 * object     state   age    unused  shape
 * free       unused                 shape
 * forwarded  4096 + ref of the copy shape    (during a young collection)
 * </pre>
 *
 * The first four bytes are the <em>mark</em>, which is below 4096 until the object is forwarded. An
 * object that finds no room is forwarded to itself. Headers of HotSpot's 12 or 16 bytes are padded
 * to that size. An array's length is in its shape.
 */
public final class Header {
  public static final int STATE_OFFSET = 0;
  public static final int SHAPE_OFFSET = 4;
  public static final int MAX_AGE = 15;

  private static final int FORWARDED = 1 << 12;
  private static final long WHITE = CellState.NEW_WHITE.code();

  private Header() {}

  /** The whole word of a new object. */
  public static long fresh(int shape) {
    return (long) shape << Integer.SIZE | WHITE;
  }

  public static long of(int shape, CellState state, int age) {
    return (long) shape << Integer.SIZE | (long) age << Byte.SIZE | state.code();
  }

  /** That of a young object's copy in a survivor space. */
  public static long aged(long header) {
    return of(shape(header), CellState.NEW_WHITE, Math.min(age(header) + 1, MAX_AGE));
  }

  public static int forwardingMark(int ref) {
    return FORWARDED + ref;
  }

  /** The same header with that mark. */
  public static long forwarded(long header, int ref) {
    return (header & (-1L << Integer.SIZE)) | Integer.toUnsignedLong(forwardingMark(ref));
  }

  /** Of a header, or of its mark alone. */
  public static boolean isForwarded(long header) {
    return ((int) header & -FORWARDED) != 0;
  }

  public static int forwardee(long header) {
    return (int) header - FORWARDED;
  }

  public static int shape(long header) {
    return (int) (header >>> Integer.SIZE);
  }

  public static CellState state(long header) {
    return CellState.of((byte) header);
  }

  public static int age(long header) {
    return (int) (header >>> Byte.SIZE) & MAX_AGE;
  }

  public static CellState loadState(Memory memory, long object) {
    return CellState.of(memory.loadByte(Site.STATE_LOAD, object + STATE_OFFSET));
  }

  public static void storeState(Memory memory, long object, CellState state) {
    memory.storeByte(Site.STATE_STORE, object + STATE_OFFSET, state.code());
  }

  /** Fails where there is no header, since a walk would otherwise stay there for ever. */
  public static int loadShape(Memory memory, long block) {
    int shape = memory.loadInt(Site.SHAPE_LOAD, block + SHAPE_OFFSET);
    if (shape == 0) {
      throw new MissingHeaderException(block);
    }
    return shape;
  }

  /** Publishes a block. Whatever a walker needs next must have been stored already. */
  public static void storeShape(Memory memory, long block, int shape) {
    memory.storeInt(Site.SHAPE_STORE, block + SHAPE_OFFSET, shape);
  }

  /** Publishes a new, white object whose fields are zero. */
  public static void initialize(Memory memory, long object, int shape) {
    memory.storeByte(Site.STATE_INIT, object + STATE_OFFSET, CellState.NEW_WHITE.code());
    storeShape(memory, object, shape);
  }
}
