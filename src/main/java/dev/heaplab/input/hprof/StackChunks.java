package dev.heaplab.input.hprof;

import java.io.IOException;
import java.util.Set;
import okio.BufferedSource;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecord.LoadClassRecord;
import shark.HprofRecordReader;

/**
 * Sizes the objects that hold the stacks of parked virtual threads. A dump lists only their
 * declared fields, of which {@code size} is the stack's length in words.
 */
final class StackChunks {
  private static final String CLASS_NAME = "jdk/internal/vm/StackChunk";
  private static final String FIELD_NAME = "size";
  private static final Set<Long> NAME_LENGTHS =
      Set.of((long) CLASS_NAME.length(), (long) FIELD_NAME.length());

  /** The fields that HotSpot adds: a reference, a code address, an int and two bytes. */
  private static final int INJECTED_BYTES = 18;

  /** After the stack comes a bitmap, with a bit for each place that a reference could take. */
  private static final int STACK_WORDS_PER_BITMAP_WORD = 32;

  private long classNameId;
  private long fieldNameId;
  private long classId;

  /** Where {@code size} is among an instance's values, or -1 while that is unknown. */
  private long sizeOffset = -1;

  /** The reader is at a name's text. */
  void name(long id, long lengthBytes, HprofRecordReader reader) {
    String name = NAME_LENGTHS.contains(lengthBytes) ? reader.readUtf8(lengthBytes) : "";
    if (name.equals(FIELD_NAME)) {
      fieldNameId = id;
    } else if (name.replace('.', '/').equals(CLASS_NAME)) {
      classNameId = id;
    }
  }

  void loadedClass(LoadClassRecord loaded) {
    if (classNameId != 0 && loaded.getClassNameStringId() == classNameId) {
      classId = loaded.getId();
    }
  }

  void classDump(ClassDumpRecord dump, HprofRecordReader reader) {
    if (dump.getId() == classId) {
      long offset = 0;
      for (ClassDumpRecord.FieldRecord field : dump.getFields()) {
        sizeOffset = field.getNameStringId() == fieldNameId ? offset : sizeOffset;
        offset += reader.sizeOf(field.getType());
      }
    }
  }

  /** What an instance takes beyond its declared fields. Leaves {@code values} unread. */
  long undeclaredBytes(long instanceClassId, BufferedSource values) throws IOException {
    if (instanceClassId != classId || sizeOffset < 0) {
      return 0;
    }
    BufferedSource ahead = values.peek();
    ahead.skip(sizeOffset);
    long words = ahead.readInt();
    if (words < 0) {
      throw new IllegalArgumentException("a stack chunk has a negative size");
    }
    return INJECTED_BYTES + Long.BYTES * (words + Math.ceilDiv(words, STACK_WORDS_PER_BITMAP_WORD));
  }
}
