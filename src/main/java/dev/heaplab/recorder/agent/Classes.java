package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.ObjectClass.Kind;
import dev.heaplab.recorder.journal.JournalWriter;
import java.io.IOException;

/** The classes of samples, by the numbers that the stub has given them. */
final class Classes {
  private static final String PRIMITIVE_CODES = "ZBCSIFJD";
  private static final int ASCII = 128;

  private static final int UNIT_BYTES = 0;
  private static final int IS_ARRAY = 1;
  private static final int IS_PRIMITIVE_ARRAY = 2;

  private final JournalWriter journal;
  private final Table classes = new Table(3);

  Classes(JournalWriter journal) {
    this.journal = journal;
  }

  /** Adds the next class, given the size of one of its objects. */
  void define(Class<?> type, long paddedBytes) throws IOException {
    ObjectClass described = type.isArray() ? array(type) : instance(type, paddedBytes);
    journal.define(described);
    int row = classes.add();
    classes.set(row, UNIT_BYTES, described.unitBytes());
    classes.set(row, IS_ARRAY, type.isArray() ? 1 : 0);
    classes.set(row, IS_PRIMITIVE_ARRAY, described.kind() == Kind.PRIMITIVE_ARRAY ? 1 : 0);
  }

  /** The size before padding, from which the size under another header follows. */
  long sizeBytes(int index, int length, long paddedBytes) {
    long unitBytes = classes.get(index, UNIT_BYTES);
    if (classes.get(index, IS_ARRAY) != 0) {
      return Format.ARRAY_HEADER_BYTES + unitBytes * length;
    }
    return unitBytes == 0 ? paddedBytes : unitBytes;
  }

  boolean isPrimitiveArray(int index) {
    return classes.get(index, IS_PRIMITIVE_ARRAY) != 0;
  }

  private static ObjectClass array(Class<?> type) {
    char element = type.getName().charAt(1);
    Kind kind = isPrimitive(element) ? Kind.PRIMITIVE_ARRAY : Kind.REFERENCE_ARRAY;
    return new ObjectClass(name(type), kind, 0, bytes(element));
  }

  private static ObjectClass instance(Class<?> type, long paddedBytes) {
    int[] fields = new int[ASCII];
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Stub.countFields(owner, fields);
    }
    int slots = 0;
    int sizeBytes = Format.INSTANCE_HEADER_BYTES;
    for (char code = 0; code < ASCII; code++) {
      slots += isPrimitive(code) ? 0 : fields[code];
      sizeBytes += fields[code] * bytes(code);
    }
    String name = name(type);
    if (name.equals("java.lang.Class") || name.equals("jdk.internal.vm.StackChunk")) {
      // Static fields and stack frames lie within these.
      sizeBytes = 0;
    } else if (Format.padded(sizeBytes) != paddedBytes) {
      // The JVM has added fields or gaps of its own.
      sizeBytes = (int) paddedBytes;
    }
    return new ObjectClass(name, Kind.INSTANCE, slots, sizeBytes);
  }

  /** As in source code. A hidden class loses its suffix, which is an address. */
  private static String name(Class<?> type) {
    if (type.isArray()) {
      return name(type.getComponentType()) + "[]";
    }
    String name = type.getName();
    int end = name.indexOf('/') < 0 ? name.length() : name.indexOf('/');
    return name.substring(0, Math.min(end, Format.MAX_NAME_BYTES));
  }

  private static boolean isPrimitive(char code) {
    return PRIMITIVE_CODES.indexOf(code) >= 0;
  }

  private static int bytes(char code) {
    return isPrimitive(code) ? 1 << (PRIMITIVE_CODES.indexOf(code) / 2) : Format.REFERENCE_BYTES;
  }
}
