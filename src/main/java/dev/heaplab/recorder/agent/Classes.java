package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.ObjectClass.Kind;
import dev.heaplab.recorder.journal.JournalWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the classes of samples. A class carries its number as a JVMTI tag, which does not keep it
 * from being unloaded.
 */
final class Classes {
  private static final String PRIMITIVE_CODES = "ZBCSIFJD";
  private static final List<String> PRIMITIVE_NAMES =
      List.of("boolean", "byte", "char", "short", "int", "float", "long", "double");

  /** Leaves room for the few entries into which all later classes fall. */
  private static final int MAX_NAMED = Format.MAX_CLASSES - 16;

  private final Jni jni;
  private final Jvmti jvmti;
  private final JournalWriter journal;
  private final List<ObjectClass> classes = new ArrayList<>();

  /** Keyed by text, since a record's own hash code would be linked in the middle of a sample. */
  private final Map<String, Integer> indexByKey = new HashMap<>();

  Classes(Jni jni, Jvmti jvmti, JournalWriter journal) {
    this.jni = jni;
    this.jvmti = jvmti;
    this.journal = journal;
  }

  int indexOf(long env, long type, long paddedBytes) throws IOException {
    long tag = jvmti.tag(type);
    if (tag == 0) {
      tag = 1L + intern(describe(env, type, paddedBytes));
      jvmti.setTag(type, tag);
    }
    return (int) tag - 1;
  }

  /** The size before padding, from which the size under another header follows. */
  long sizeBytes(long env, int index, long object, long paddedBytes) {
    ObjectClass type = classes.get(index);
    if (type.kind() != Kind.INSTANCE) {
      return Format.ARRAY_HEADER_BYTES + (long) type.unitBytes() * jni.arrayLength(env, object);
    }
    return type.hasFixedSize() ? type.unitBytes() : paddedBytes;
  }

  private int intern(ObjectClass described) throws IOException {
    ObjectClass type = described;
    if (classes.size() >= MAX_NAMED) {
      int unitBytes = type.kind() == Kind.INSTANCE ? 0 : type.unitBytes();
      type = new ObjectClass("(other classes)", type.kind(), 0, unitBytes);
    }
    String key = type.name() + ' ' + type.kind().name() + type.slots() + ' ' + type.unitBytes();
    Integer index = indexByKey.get(key);
    if (index == null) {
      index = classes.size();
      journal.define(type);
      classes.add(type);
      indexByKey.put(key, index);
    }
    return index;
  }

  private ObjectClass describe(long env, long type, long paddedBytes) {
    String signature = jvmti.signature(type);
    String name = name(signature);
    if (signature.charAt(0) == '[') {
      char element = signature.charAt(1);
      Kind kind = isPrimitive(element) ? Kind.PRIMITIVE_ARRAY : Kind.REFERENCE_ARRAY;
      return new ObjectClass(name, kind, 0, bytes(element));
    }
    int slots = 0;
    int sizeBytes = Format.INSTANCE_HEADER_BYTES;
    for (String field : fieldSignatures(env, type)) {
      slots += isPrimitive(field.charAt(0)) ? 0 : 1;
      sizeBytes += bytes(field.charAt(0));
    }
    if (name.equals("java.lang.Class") || name.equals("jdk.internal.vm.StackChunk")) {
      // Static fields and stack frames lie within these.
      sizeBytes = 0;
    } else if (Format.padded(sizeBytes) != paddedBytes) {
      // The JVM has added fields or gaps of its own.
      sizeBytes = (int) paddedBytes;
    }
    return new ObjectClass(name, Kind.INSTANCE, slots, sizeBytes);
  }

  private List<String> fieldSignatures(long env, long type) {
    List<String> fields = jvmti.fieldSignatures(type);
    long superclass = jni.superclass(env, type);
    if (superclass != 0) {
      fields.addAll(fieldSignatures(env, superclass));
      jni.release(env, superclass);
    }
    return fields;
  }

  /** As in source code. A hidden class loses its suffix, which is an address. */
  static String name(String signature) {
    char code = signature.charAt(0);
    if (code == '[') {
      return name(signature.substring(1)) + "[]";
    }
    if (isPrimitive(code)) {
      return PRIMITIVE_NAMES.get(PRIMITIVE_CODES.indexOf(code));
    }
    int suffix = signature.indexOf('.');
    int end = Math.min(suffix < 0 ? signature.length() - 1 : suffix, Format.MAX_NAME_BYTES);
    return signature.substring(1, end).replace('/', '.');
  }

  private static boolean isPrimitive(char code) {
    return PRIMITIVE_CODES.indexOf(code) >= 0;
  }

  private static int bytes(char code) {
    return isPrimitive(code) ? 1 << (PRIMITIVE_CODES.indexOf(code) / 2) : Format.REFERENCE_BYTES;
  }
}
