package dev.heaplab.recorder.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Streams a recording. After {@link #next} has given a sample, the accessors describe it. */
public final class RecordingReader {
  /** What {@link #next} found. */
  public enum Event {
    SAMPLE,
    /** The samples so far were live when the recording began. */
    START,
    EXPLICIT_COLLECTION,
    /** Nothing refers to the next sample that is {@link Fate#IN_CHAIN}. */
    NEW_CHAIN,
    END
  }

  private static final Fate[] FATES = Fate.values();
  private static final int MAX_FIELDS = 1 << 20;
  private static final long MAX_UNSAMPLED_BYTES = 32L << 30;

  private final Decoder in;
  private final int version;
  private final Header header;
  private final List<ObjectClass> classes = new ArrayList<>();
  private int intervalBytes;
  private boolean started;
  private long clock;

  private int classIndex;
  private Fate fate = Fate.AT_ONCE;
  private long sizeBytes;
  private long weight;
  private long birth;
  private long death;

  public RecordingReader(InputStream file) throws IOException {
    in = new Decoder(file);
    if (!Arrays.equals(in.bytes(Format.magic().length), Format.magic())) {
      throw in.malformed("this is not a recording, or it was copied as text and so damaged");
    }
    version = (int) in.number("the format's version", 1, Integer.MAX_VALUE);
    if (version > Format.VERSION) {
      throw in.malformed(
          "the recording has format %d, and this HeapLab reads up to %d; use its own recorder"
              .formatted(version, Format.VERSION));
    }
    header =
        new Header(
            (int) in.number("the JDK's release", 0, Integer.MAX_VALUE),
            in.code("the ending", Ending.values()),
            in.number("the unsampled size", 0, MAX_UNSAMPLED_BYTES),
            in.number("the skipped size", 0, Format.MAX_CLOCK),
            in.number("the count of lost samples", 0, Format.MAX_CLOCK));
  }

  public Event next() throws IOException {
    while (true) {
      int tag = (int) in.number("a record's tag", 0, Integer.MAX_VALUE);
      if (tag >= Format.FIRST_SAMPLE) {
        readSample(tag - Format.FIRST_SAMPLE);
        return Event.SAMPLE;
      }
      switch (tag) {
        case Format.CLASS -> readClass();
        case Format.INTERVAL ->
            intervalBytes =
                (int)
                    in.number("the interval", Format.MIN_INTERVAL_BYTES, Format.MAX_INTERVAL_BYTES);
        case Format.START -> {
          require(!started, "the recording starts twice");
          started = true;
          return Event.START;
        }
        case Format.EXPLICIT_COLLECTION -> {
          require(started, "a collection comes before the start");
          return Event.EXPLICIT_COLLECTION;
        }
        case Format.NEW_CHAIN -> {
          return Event.NEW_CHAIN;
        }
        case Format.END -> {
          require(started, "the recording ends before it starts");
          in.requireChecksum();
          return Event.END;
        }
        default -> throw in.malformed("no record has the tag " + tag);
      }
    }
  }

  private void readClass() throws IOException {
    require(classes.size() < Format.MAX_CLASSES, "there are too many classes");
    ObjectClass.Kind kind = in.code("a class's kind", ObjectClass.Kind.values());
    boolean instance = kind == ObjectClass.Kind.INSTANCE;
    int slots = (int) in.number("a class's count of references", 0, instance ? MAX_FIELDS : 0);
    int unitBytes = (int) in.number("a class's size", 0, (long) MAX_FIELDS * Long.BYTES);
    require(
        switch (kind) {
          case INSTANCE -> unitBytes == 0 || unitBytes >= leastBytes(kind, slots);
          case PRIMITIVE_ARRAY -> Integer.bitCount(unitBytes) == 1 && unitBytes <= Long.BYTES;
          case REFERENCE_ARRAY -> unitBytes == Format.REFERENCE_BYTES;
        },
        "a class has a size that its kind and fields rule out");
    byte[] name = in.bytes((int) in.number("a name's length", 0, Format.MAX_NAME_BYTES));
    classes.add(new ObjectClass(new String(name, StandardCharsets.UTF_8), kind, slots, unitBytes));
  }

  private void readSample(int code) throws IOException {
    classIndex = code / Format.FATES;
    fate = FATES[code % Format.FATES];
    require(classIndex < classes.size(), "a sample's class has not been defined");
    require(intervalBytes != 0, "a sample comes before any interval");
    ObjectClass type = classes.get(classIndex);
    sizeBytes =
        type.hasFixedSize()
            ? type.unitBytes()
            : in.number("a sample's size", leastBytes(type.kind(), type.slots()), mostBytes(type));
    weight = Format.weight(sizeBytes, intervalBytes);
    birth = clock;
    if (fate.hasLifetime()) {
      long units = in.number("a lifetime", 0, Format.MAX_CLOCK >> Format.LIFETIME_UNIT_SHIFT);
      death = ((birth >> Format.LIFETIME_UNIT_SHIFT) + units) << Format.LIFETIME_UNIT_SHIFT;
    }
    if (started) {
      clock += weight;
      require(clock <= Format.MAX_CLOCK, "the samples add up to more than 64 PiB");
    }
  }

  private static long leastBytes(ObjectClass.Kind kind, int slots) {
    return kind == ObjectClass.Kind.INSTANCE
        ? Format.INSTANCE_HEADER_BYTES + (long) slots * Format.REFERENCE_BYTES
        : Format.ARRAY_HEADER_BYTES;
  }

  private static long mostBytes(ObjectClass type) {
    return type.kind() == ObjectClass.Kind.INSTANCE
        ? Format.MAX_OBJECT_BYTES
        : Format.ARRAY_HEADER_BYTES + (long) type.unitBytes() * Integer.MAX_VALUE;
  }

  private void require(boolean condition, String problem) throws MalformedRecordingException {
    if (!condition) {
      throw in.malformed(problem);
    }
  }

  public int version() {
    return version;
  }

  public Header header() {
    return header;
  }

  /** The bytes allocated since the start, with the latest sample. */
  public long clock() {
    return clock;
  }

  public int classIndex() {
    return classIndex;
  }

  public ObjectClass objectClass() {
    return classes.get(classIndex);
  }

  public Fate fate() {
    return fate;
  }

  /** Before padding. */
  public long sizeBytes() {
    return sizeBytes;
  }

  /** The bytes of such objects that the sample stands for. */
  public long weight() {
    return weight;
  }

  public long birth() {
    return birth;
  }

  /** On the clock, if the fate has a lifetime. */
  public long death() {
    return death;
  }
}
