package dev.heaplab.input.hprof;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.MalformedInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import okio.BufferedSource;
import okio.Okio;
import shark.HprofHeader;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordReader;
import shark.HprofRecordTag;
import shark.HprofVersion;
import shark.PrimitiveType;
import shark.StreamingHprofReader;

/**
 * One pass over an HPROF file, with Shark. It hands on structure only: no names, and no values but
 * references.
 */
public final class HprofParser {
  static final byte[] MAGIC = "JAVA PROFILE".getBytes(StandardCharsets.US_ASCII);

  private static final int BATCH_RECORDS = 4096;

  /** What a pass does with each record. Whatever it leaves unread of a record is skipped. */
  public interface Visitor {
    default void root(long id) {}

    default void classDump(ClassDumpRecord dump) {}

    /** The reader is at the field values. */
    default void instance(long id, long classId, long valueBytes, HprofRecordReader reader) {}

    /** The reader is at the elements. */
    default void objectArray(long id, int length, HprofRecordReader reader) {}

    default void primitiveArray(long id, int elementBytes, int length) {}
  }

  /** The ids and the ints that follow the object's id in a root record. */
  private record RootTail(int ids, int ints) {}

  private static final Map<HprofRecordTag, RootTail> ROOTS =
      Map.of(
          HprofRecordTag.ROOT_UNKNOWN, new RootTail(0, 0),
          HprofRecordTag.ROOT_JNI_GLOBAL, new RootTail(1, 0),
          HprofRecordTag.ROOT_JNI_LOCAL, new RootTail(0, 2),
          HprofRecordTag.ROOT_JAVA_FRAME, new RootTail(0, 2),
          HprofRecordTag.ROOT_NATIVE_STACK, new RootTail(0, 1),
          HprofRecordTag.ROOT_STICKY_CLASS, new RootTail(0, 0),
          HprofRecordTag.ROOT_THREAD_BLOCK, new RootTail(0, 1),
          HprofRecordTag.ROOT_MONITOR_USED, new RootTail(0, 0),
          HprofRecordTag.ROOT_THREAD_OBJECT, new RootTail(0, 2));

  private final InputBytes bytes;
  private final Visitor visitor;
  private final Runnable afterBatch;
  private int idBytes;
  private long records;
  private long recordOffset;
  private boolean ended;

  /** {@code afterBatch} is called every few thousand records. */
  public HprofParser(InputBytes bytes, Visitor visitor, Runnable afterBatch) {
    this.bytes = bytes;
    this.visitor = visitor;
    this.afterBatch = afterBatch;
  }

  public void parse() throws IOException {
    BufferedSource source = Okio.buffer(Okio.source(bytes));
    try {
      HprofHeader header = readHeader(source);
      Set<HprofRecordTag> tags =
          EnumSet.of(
              HprofRecordTag.CLASS_DUMP,
              HprofRecordTag.INSTANCE_DUMP,
              HprofRecordTag.OBJECT_ARRAY_DUMP,
              HprofRecordTag.PRIMITIVE_ARRAY_DUMP,
              HprofRecordTag.HEAP_DUMP_END);
      tags.addAll(ROOTS.keySet());
      StreamingHprofReader.Companion.readerFor(() -> source, header)
          .readRecords(tags, (tag, _, reader) -> visit(tag, reader));
      // Version 1.0.2 is written in segments, and could be cut between two of them.
      if (!ended && header.getVersion() == HprofVersion.JDK_6) {
        throw new EOFException();
      }
    } catch (EOFException e) {
      throw new MalformedInputException(
          "the heap dump is cut short: it ends at offset " + bytes.position());
    }
  }

  private HprofHeader readHeader(BufferedSource source) throws IOException {
    int versionBytes = MAGIC.length + " 1.0.2".length();
    source.require(versionBytes + 1L);
    if (source.getBuffer().getByte(versionBytes) != 0) {
      throw new MalformedInputException(
          "offset " + versionBytes + ": the heap dump's version is not one that a JDK writes");
    }
    HprofHeader header = HprofHeader.Companion.parseHeaderOf(source.peek());
    idBytes = header.getIdentifierByteSize();
    if (header.getVersion() == HprofVersion.ANDROID
        || (idBytes != Integer.BYTES && idBytes != Long.BYTES)) {
      throw new MalformedInputException(
          "offset 0: the heap dump must be a JDK's, with ids of 4 or 8 bytes");
    }
    return header;
  }

  private void visit(HprofRecordTag tag, HprofRecordReader reader) {
    recordOffset = reader.getBytesRead();
    if (++records % BATCH_RECORDS == 0) {
      afterBatch.run();
    }
    switch (tag) {
      case CLASS_DUMP -> visitor.classDump(reader.readClassDumpRecord());
      case INSTANCE_DUMP -> visitInstance(reader);
      case OBJECT_ARRAY_DUMP -> visitObjectArray(reader);
      case PRIMITIVE_ARRAY_DUMP -> visitPrimitiveArray(reader);
      case HEAP_DUMP_END -> ended = true;
      default -> {
        visitor.root(reader.readId());
        RootTail tail = ROOTS.getOrDefault(tag, new RootTail(0, 0));
        reader.skip(tail.ids() * idBytes + tail.ints() * Integer.BYTES);
      }
    }
  }

  private void visitInstance(HprofRecordReader reader) {
    long id = readObjectId(reader);
    long classId = reader.readId();
    long valueBytes = reader.readUnsignedInt();
    long end = reader.getBytesRead() + valueBytes;
    visitor.instance(id, classId, valueBytes, reader);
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
