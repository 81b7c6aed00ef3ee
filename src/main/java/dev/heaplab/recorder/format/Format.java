package dev.heaplab.recorder.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The format's constants and limits, and the clock that it implies. */
public final class Format {
  public static final int VERSION = 2;
  public static final int MAX_CLASSES = 1 << 16;
  public static final int MAX_NAME_BYTES = 256;
  public static final int MIN_INTERVAL_BYTES = 1 << 10;
  public static final int MAX_INTERVAL_BYTES = 1 << 20;

  /** Sizes are those of HotSpot's default layout, whatever the program's own flags were. */
  public static final int INSTANCE_HEADER_BYTES = 12;

  public static final int ARRAY_HEADER_BYTES = 16;
  public static final int REFERENCE_BYTES = 4;

  public static final int MAX_FLAGS_BYTES = 4096;

  /** A factor of 1 in {@link RecordingWriter#correct}. */
  public static final int UNIT_FACTOR = 1024;

  static final int MAX_FACTOR = 2 * UNIT_FACTOR;
  static final long MAX_OBJECT_BYTES = ARRAY_HEADER_BYTES + (long) Long.BYTES * Integer.MAX_VALUE;
  static final long MAX_CLOCK = 1L << 56;
  static final int LIFETIME_UNIT_SHIFT = 12;

  static final int END = 0;
  static final int CLASS = 1;
  static final int INTERVAL = 2;
  static final int START = 3;
  static final int EXPLICIT_COLLECTION = 4;
  static final int NEW_CHAIN = 5;
  static final int JVM = 6;
  static final int PROGRESS = 7;
  static final int CORRECTION = 8;
  static final int WINDOW = 9;
  static final int WATCHED = 10;
  static final int STORES = 11;
  static final int DIRTY_CARDS = 12;
  static final int OLD_TO_YOUNG = 13;
  static final int SOFT = 14;
  static final int NEW_LIST = 15;

  /** A sample's tag is this, plus its class times {@link #FATES}, plus its fate. */
  static final int FIRST_SAMPLE = 16;

  static final int FATES = 7;

  /** Version 1 has the records up to {@link #NEW_CHAIN}, and no {@link Fate#IN_LIST}. */
  static final int FIRST_SAMPLE_OF_VERSION_1 = 8;

  static final int FATES_OF_VERSION_1 = 6;

  private Format() {}

  /** What a recording starts with. The line ends show up a transfer that treated it as text. */
  public static byte[] magic() {
    return "HEAPLAB RECORDING\r\n\0".getBytes(StandardCharsets.US_ASCII);
  }

  /** The magic without its line end, so that a file damaged as text is still known for one. */
  public static byte[] signature() {
    return Arrays.copyOf(magic(), magic().length - "\r\n\0".length());
  }

  /** An object's size in the heap. */
  public static long padded(long sizeBytes) {
    return (sizeBytes + Long.BYTES - 1) & -Long.BYTES;
  }

  /** Whether a sample stands for so many objects that their number can be corrected. */
  public static boolean isSmall(long sizeBytes) {
    return sizeBytes <= MIN_INTERVAL_BYTES;
  }

  /**
   * The bytes of allocation that a sample stands for: its size over its chance of being sampled.
   * The sum of these is the clock, so it must come out the same on every machine.
   */
  public static long weight(long sizeBytes, int intervalBytes) {
    double padded = (double) padded(sizeBytes);
    return (long) (padded / -StrictMath.expm1(-padded / intervalBytes));
  }
}
