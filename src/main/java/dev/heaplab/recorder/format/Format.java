package dev.heaplab.recorder.format;

import java.nio.charset.StandardCharsets;

/** The format's constants and limits, and the clock that it implies. */
public final class Format {
  public static final int VERSION = 1;
  public static final int MAX_CLASSES = 1 << 16;
  public static final int MAX_NAME_BYTES = 256;
  public static final int MIN_INTERVAL_BYTES = 1 << 10;
  public static final int MAX_INTERVAL_BYTES = 1 << 20;

  /** Sizes are those of HotSpot's default layout, whatever the program's own flags were. */
  public static final int INSTANCE_HEADER_BYTES = 12;

  public static final int ARRAY_HEADER_BYTES = 16;
  public static final int REFERENCE_BYTES = 4;

  static final long MAX_OBJECT_BYTES = ARRAY_HEADER_BYTES + (long) Long.BYTES * Integer.MAX_VALUE;
  static final long MAX_CLOCK = 1L << 56;
  static final int LIFETIME_UNIT_SHIFT = 12;

  static final int END = 0;
  static final int CLASS = 1;
  static final int INTERVAL = 2;
  static final int START = 3;
  static final int EXPLICIT_COLLECTION = 4;
  static final int NEW_CHAIN = 5;

  /** A sample's tag is this, plus its class times {@link #FATES}, plus its fate. */
  static final int FIRST_SAMPLE = 8;

  static final int FATES = 6;

  private Format() {}

  /** What a recording starts with. The line ends show up a transfer that treated it as text. */
  public static byte[] magic() {
    return "HEAPLAB RECORDING\r\n\0".getBytes(StandardCharsets.US_ASCII);
  }

  /** An object's size in the heap. */
  public static long padded(long sizeBytes) {
    return (sizeBytes + Long.BYTES - 1) & -Long.BYTES;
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
