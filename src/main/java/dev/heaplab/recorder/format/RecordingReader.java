package dev.heaplab.recorder.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    /** The same for {@link Fate#IN_LIST}. */
    NEW_LIST,
    /** See {@link #mutatorMicros} and {@link #metaspaceBytes}. */
    PROGRESS,
    /** See {@link #watchedSample}, {@link #part} and {@link #stores}. */
    STORES,
    END
  }

  private static final Fate[] FATES = Fate.values();
  private static final int MAX_FIELDS = 1 << 20;
  private static final long MAX_UNSAMPLED_BYTES = 32L << 30;

  private final Decoder in;
  private final int version;
  private final int firstSampleTag;
  private final int fates;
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

  private @Nullable RecordedJvm jvm;
  private long mutatorMicros;
  private long metaspaceBytes;
  private long measuredAt;
  private int factor = Format.UNIT_FACTOR;

  private final Stores stores = new Stores();
  private final Map<Integer, Long> oldToYoung = new HashMap<>();
  private int windowBlocks;
  private long dirtyCards;
  private long watchedSamples;
  private boolean nextIsWatched;
  private boolean watched;
  private boolean nextIsSoft;
  private boolean soft;
  private long watchedSample;
  private int part;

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
    firstSampleTag = version == 1 ? Format.FIRST_SAMPLE_OF_VERSION_1 : Format.FIRST_SAMPLE;
    fates = version == 1 ? Format.FATES_OF_VERSION_1 : Format.FATES;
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
      if (tag >= firstSampleTag) {
        readSample(tag - firstSampleTag);
        return Event.SAMPLE;
      }
      require(!nextIsWatched, "no sample follows the stores of a birth");
      require(version > 1 || tag <= Format.NEW_CHAIN, "version 1 has no such record");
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
        case Format.NEW_LIST -> {
          return Event.NEW_LIST;
        }
        case Format.SOFT -> nextIsSoft = true;
        case Format.JVM -> readJvm();
        case Format.PROGRESS -> {
          mutatorMicros = in.number("the mutator's time", mutatorMicros, Format.MAX_CLOCK);
          metaspaceBytes = in.number("the size of metaspace", 0, Integer.MAX_VALUE) << 10;
          return Event.PROGRESS;
        }
        case Format.CORRECTION -> {
          measuredAt =
              in.number(
                      "the time of a measurement",
                      0,
                      Format.MAX_CLOCK >> Format.LIFETIME_UNIT_SHIFT)
                  << Format.LIFETIME_UNIT_SHIFT;
          factor = (int) in.number("a correction", 1, Format.MAX_FACTOR);
        }
        case Format.WINDOW -> windowBlocks = (int) in.number("a window", 1, Store.MAX_BLOCKS);
        case Format.WATCHED -> {
          readStores();
          nextIsWatched = true;
        }
        case Format.STORES -> {
          require(started, "a store comes before the start");
          watchedSample = watchedSamples - in.number("a store's sample", 1, watchedSamples);
          part = (int) in.number("a store's part", 0, Integer.MAX_VALUE);
          readStores();
          return Event.STORES;
        }
        case Format.DIRTY_CARDS -> dirtyCards = in.number("a count of cards", 0, Format.MAX_CLOCK);
        case Format.OLD_TO_YOUNG ->
            oldToYoung.put(
                (int) in.number("a store's class", 0, classes.size() - 1),
                in.number("a count of stores", 0, Format.MAX_CLOCK / Format.MAX_CLASSES));
        case Format.END -> {
          require(started, "the recording ends before it starts");
          in.requireChecksum();
          return Event.END;
        }
        default -> throw in.malformed("no record has the tag " + tag);
      }
    }
  }

  private void readJvm() throws IOException {
    long memoryBytes = in.number("the machine's memory", 1, Long.MAX_VALUE);
    int processors = (int) in.number("the machine's processors", 1, Integer.MAX_VALUE);
    long firstThreshold = in.number("MetaspaceSize", 0, Format.MAX_CLOCK);
    String flags = in.text("the length of the flags", Format.MAX_FLAGS_BYTES);
    jvm = new RecordedJvm(memoryBytes, processors, flags, firstThreshold);
  }

  private void readStores() throws IOException {
    require(windowBlocks != 0, "a store comes before any window");
    stores.clear();
    for (long left = in.number("a count of stores", 0, Store.MAX_BLOCKS); left > 0; left--) {
      stores.add((int) in.number("a store", 0, Store.MAX));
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
    String name = in.text("a name's length", Format.MAX_NAME_BYTES);
    classes.add(new ObjectClass(name, kind, slots, unitBytes));
  }

  private void readSample(int code) throws IOException {
    classIndex = code / fates;
    fate = FATES[code % fates];
    watched = nextIsWatched;
    watchedSamples += watched ? 1 : 0;
    nextIsWatched = false;
    soft = nextIsSoft;
    nextIsSoft = false;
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

  /** The weight, as the nearest measurement of the live size corrects it. */
  public long liveWeight() {
    boolean measured = fate == Fate.NEVER || (fate.hasLifetime() && death >= measuredAt);
    return measured && Format.isSmall(sizeBytes) ? weight * factor / Format.UNIT_FACTOR : weight;
  }

  public long birth() {
    return birth;
  }

  /** On the clock, if the fate has a lifetime. */
  public long death() {
    return death;
  }

  /** Whether only soft references hold the sample. */
  public boolean isSoftlyHeld() {
    return soft;
  }

  /** Whether the sample takes stores. If so, {@link #stores} has those of its birth. */
  public boolean isWatched() {
    return watched;
  }

  /** How many such samples there have been, with the latest. */
  public long watchedSamples() {
    return watchedSamples;
  }

  /** Which of them took the stores, from 0. */
  public long watchedSample() {
    return watchedSample;
  }

  /** Which of that sample's windows they fell in. */
  public int part() {
    return part;
  }

  public Stores stores() {
    return stores;
  }

  /** The blocks of each window that are watched now; 0 in a recording without stores. */
  public int windowBlocks() {
    return windowBlocks;
  }

  public long mutatorMicros() {
    return mutatorMicros;
  }

  public long metaspaceBytes() {
    return metaspaceBytes;
  }

  /** Known from the start on, and never in version 1. */
  public @Nullable RecordedJvm jvm() {
    return jvm;
  }

  /** Known at the end; see {@link RecordingWriter#dirtyCards}. */
  public long dirtyCards() {
    return dirtyCards;
  }

  /** Known at the end, by the name of the class; see {@link RecordingWriter#oldToYoung}. */
  public Map<String, Long> oldToYoungStores() {
    Map<String, Long> byName = new HashMap<>();
    oldToYoung.forEach((index, count) -> byName.merge(classes.get(index).name(), count, Long::sum));
    return byName;
  }
}
