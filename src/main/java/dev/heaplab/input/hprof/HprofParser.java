package dev.heaplab.input.hprof;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.MalformedInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import okio.BufferedSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;
import shark.HprofHeader;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordReader;
import shark.HprofRecordTag;
import shark.HprofVersion;
import shark.PrimitiveType;

/**
 * One pass over an HPROF file. It hands on structure only: no names, and no values but references.
 * Shark reads the records, but its own loop over them hides where one dump ends and the next
 * begins.
 */
public final class HprofParser {
  static final byte[] MAGIC = "JAVA PROFILE".getBytes(StandardCharsets.US_ASCII);

  private static final int BATCH_RECORDS = 4096;

  /** What a pass does with each record. Whatever it leaves unread of a record is skipped. */
  public interface Visitor {
    /** Whether to visit the dump that begins here. A file's dumps are numbered from 1. */
    boolean enter(int dump);

    default void root(long id) {}

    default void classDump(ClassDumpRecord dump) {}

    /**
     * The reader is at the field values.
     *
     * @param undeclaredBytes what the object takes beyond its class's fields
     */
    default void instance(
        long id, long classId, long valueBytes, long undeclaredBytes, HprofRecordReader reader) {}

    /** The reader is at the elements. */
    default void objectArray(long id, int length, HprofRecordReader reader) {}

    default void primitiveArray(long id, int elementBytes, int length) {}
  }

  /** The ids and the ints that follow the object's id in a root record. */
  private record RootTail(int ids, int ints) {}

  private static final Map<Integer, RootTail> ROOTS =
      Map.of(
          HprofRecordTag.ROOT_UNKNOWN.getTag(), new RootTail(0, 0),
          HprofRecordTag.ROOT_JNI_GLOBAL.getTag(), new RootTail(1, 0),
          HprofRecordTag.ROOT_JNI_LOCAL.getTag(), new RootTail(0, 2),
          HprofRecordTag.ROOT_JAVA_FRAME.getTag(), new RootTail(0, 2),
          HprofRecordTag.ROOT_NATIVE_STACK.getTag(), new RootTail(0, 1),
          HprofRecordTag.ROOT_STICKY_CLASS.getTag(), new RootTail(0, 0),
          HprofRecordTag.ROOT_THREAD_BLOCK.getTag(), new RootTail(0, 1),
          HprofRecordTag.ROOT_MONITOR_USED.getTag(), new RootTail(0, 0),
          HprofRecordTag.ROOT_THREAD_OBJECT.getTag(), new RootTail(0, 2));

  /** By a record's first byte. Roots are left out: they share theirs with other records. */
  private static final @Nullable HprofRecordTag[] TAGS = new HprofRecordTag[256];

  static {
    Arrays.stream(HprofRecordTag.values())
        .filter(tag -> !tag.name().startsWith("ROOT_"))
        .forEach(tag -> TAGS[tag.getTag()] = tag);
  }

  private final StackChunks chunks = new StackChunks();
  private final BufferedSource source;
  private final InputBytes bytes;
  private final Visitor visitor;
  private final Runnable afterBatch;
  private int idBytes;
  private long records;
  private long recordOffset;
  private int dumps;
  private boolean visiting;
  private boolean betweenSegments;

  /** Version 1.0.2 is written in segments, and could be cut between two of them. */
  private boolean awaitsEnd;

  /** {@code afterBatch} is called every few thousand records. */
  public HprofParser(InputBytes bytes, Visitor visitor, Runnable afterBatch) {
    this.bytes = bytes;
    this.visitor = visitor;
    this.afterBatch = afterBatch;
    source = Okio.buffer(Okio.source(bytes));
  }

  public void parse() throws IOException {
    try {
      HprofHeader header = readHeader();
      idBytes = header.getIdentifierByteSize();
      HprofRecordReader reader = new HprofRecordReader(header, source);
      while (!source.exhausted()) {
        if (source.getBuffer().getByte(0) == MAGIC[0]) {
          passHeader(reader);
        } else {
          readRecord(reader);
        }
      }
      if (awaitsEnd) {
        throw new EOFException();
      }
    } catch (EOFException e) {
      throw new MalformedInputException(
          "the heap dump is cut short: it ends at offset " + bytes.position());
    }
  }

  /** There is one for each file, where several have been joined. */
  private void passHeader(HprofRecordReader reader) throws IOException {
    recordOffset = reader.getBytesRead();
    HprofHeader header = readHeader();
    if (header.getIdentifierByteSize() != idBytes) {
      throw new IllegalArgumentException("its dumps differ in the size of their ids");
    }
    reader.skip(header.getRecordsPosition());
    awaitsEnd = header.getVersion() == HprofVersion.JDK_6;
    betweenSegments = false;
  }

  private void readRecord(HprofRecordReader reader) throws IOException {
    HprofRecordTag tag = TAGS[reader.readUnsignedByte()];
    reader.skip(Integer.BYTES);
    long length = reader.readUnsignedInt();
    long end = reader.getBytesRead() + length;
    countRecord(reader);
    switch (tag) {
      case STRING_IN_UTF8 -> chunks.name(reader.readId(), length - idBytes, reader);
      case LOAD_CLASS -> chunks.loadedClass(reader.readLoadClassRecord());
      case HEAP_DUMP, HEAP_DUMP_SEGMENT -> {
        if (tag == HprofRecordTag.HEAP_DUMP || !betweenSegments) {
          visiting = visitor.enter(++dumps);
        }
        betweenSegments = tag == HprofRecordTag.HEAP_DUMP_SEGMENT;
        awaitsEnd |= betweenSegments && dumps > 1;
        while (visiting && reader.getBytesRead() < end) {
          visit(reader);
        }
      }
      case HEAP_DUMP_END -> {
        betweenSegments = false;
        awaitsEnd = false;
      }
      case null, default -> {}
    }
    reader.skip(Math.max(0, end - reader.getBytesRead()));
  }

  private void countRecord(HprofRecordReader reader) {
    recordOffset = reader.getBytesRead();
    if (++records % BATCH_RECORDS == 0) {
      afterBatch.run();
    }
  }

  private HprofHeader readHeader() throws IOException {
    int versionBytes = MAGIC.length + " 1.0.2".length();
    source.require(versionBytes + 1L);
    if (source.getBuffer().getByte(versionBytes) != 0) {
      throw new MalformedInputException(
          "offset "
              + (recordOffset + versionBytes)
              + ": the heap dump's version is not one that a JDK writes");
    }
    HprofHeader header = HprofHeader.Companion.parseHeaderOf(source.peek());
    int size = header.getIdentifierByteSize();
    if (header.getVersion() == HprofVersion.ANDROID
        || (size != Integer.BYTES && size != Long.BYTES)) {
      throw new MalformedInputException(
          "offset 0: the heap dump must be a JDK's, with ids of 4 or 8 bytes");
    }
    return header;
  }

  private void visit(HprofRecordReader reader) throws IOException {
    int code = reader.readUnsignedByte();
    HprofRecordTag tag = TAGS[code];
    countRecord(reader);
    switch (tag) {
      case CLASS_DUMP -> {
        ClassDumpRecord dump = reader.readClassDumpRecord();
        chunks.classDump(dump, reader);
        visitor.classDump(dump);
      }
      case INSTANCE_DUMP -> visitInstance(reader);
      case OBJECT_ARRAY_DUMP -> visitObjectArray(reader);
      case PRIMITIVE_ARRAY_DUMP -> visitPrimitiveArray(reader);
      case null, default -> {
        RootTail tail = ROOTS.get(code);
        if (tail == null) {
          throw new IllegalArgumentException("no JDK writes a record with the tag " + code);
        }
        visitor.root(reader.readId());
        reader.skip(tail.ids() * idBytes + tail.ints() * Integer.BYTES);
      }
    }
  }

  private void visitInstance(HprofRecordReader reader) throws IOException {
    long id = readObjectId(reader);
    long classId = reader.readId();
    long valueBytes = reader.readUnsignedInt();
    long end = reader.getBytesRead() + valueBytes;
    visitor.instance(id, classId, valueBytes, chunks.undeclaredBytes(classId, source), reader);
    reader.skip(end - reader.getBytesRead());
  }

  private void visitObjectArray(HprofRecordReader reader) {
    long id = readObjectId(reader);
    int length = readLength(reader);
    reader.skipId();
    long end = reader.getBytesRead() + (long) length * idBytes;
    visitor.objectArray(id, length, reader);
    reader.skip(end - reader.getBytesRead());
  }

  private void visitPrimitiveArray(HprofRecordReader reader) {
    long id = readObjectId(reader);
    int length = readLength(reader);
    int elementBytes = primitiveBytes(reader.readUnsignedByte());
    reader.skip((long) length * elementBytes);
    visitor.primitiveArray(id, elementBytes, length);
  }

  /** Also passes over the serial number of the object's stack trace. */
  private static long readObjectId(HprofRecordReader reader) {
    long id = reader.readId();
    reader.skip(Integer.BYTES);
    return id;
  }

  private static int readLength(HprofRecordReader reader) {
    int length = reader.readInt();
    if (length < 0) {
      throw new IllegalArgumentException("an array has a negative length");
    }
    return length;
  }

  static int primitiveBytes(int type) {
    Integer sizeBytes = PrimitiveType.Companion.getByteSizeByHprofType().get(type);
    if (sizeBytes == null) {
      throw new IllegalArgumentException(type + " is not a primitive type");
    }
    return sizeBytes;
  }

  int idBytes() {
    return idBytes;
  }

  /** Where the last record that was visited begins. */
  long recordOffset() {
    return recordOffset;
  }
}
