package dev.heaplab.recorder.format;

/**
 * A store that was seen in the window of a sample, packed into an int. A window is {@link
 * #MAX_BLOCKS} blocks of the real heap around the sample, and stands for all that the sample does.
 *
 * <pre>
 * value:25  place:2  block:4
 * </pre>
 *
 * The place is the quarter of the block. The value is one of the kinds below, or {@link #YOUNG}
 * plus the age in MiB of the young object that was stored.
 */
public final class Store {
  /** The smallest card that HotSpot has. */
  public static final int BLOCK_BYTES = 128;

  public static final int MAX_BLOCKS = 16;

  /** A large array has a window for each part of this size. */
  public static final int PART_BYTES = 16 << 10;

  /** Null, or an old object close by. */
  public static final int NEAR = 0;

  /** An old object far enough away to be in another of G1's regions. */
  public static final int FAR = 1;

  /** Added to either of those if the block then no longer refers to anything young. */
  public static final int DROPS_YOUNG = 2;

  public static final int YOUNG = 4;

  private static final int PLACES = 4;
  private static final int MAX_AGE_MIB = 1 << 20;
  static final int MAX = of(MAX_BLOCKS - 1, BLOCK_BYTES - 1, young(Long.MAX_VALUE));

  private Store() {}

  public static int of(int block, int offsetBytes, int value) {
    return (value * PLACES + offsetBytes % BLOCK_BYTES * PLACES / BLOCK_BYTES) * MAX_BLOCKS + block;
  }

  public static int young(long ageBytes) {
    return YOUNG + (int) Math.min(MAX_AGE_MIB, ageBytes >> 20);
  }

  public static int block(int store) {
    return store % MAX_BLOCKS;
  }

  public static int place(int store) {
    return store / MAX_BLOCKS % PLACES;
  }

  public static int value(int store) {
    return store / MAX_BLOCKS / PLACES;
  }

  /** The least age of a value that is {@link #YOUNG} or more. */
  public static long ageBytes(int value) {
    return (long) (value - YOUNG) << 20;
  }

  /** How many windows an object has. */
  public static int parts(long paddedBytes) {
    return (int) Math.max(1, paddedBytes / PART_BYTES);
  }
}
