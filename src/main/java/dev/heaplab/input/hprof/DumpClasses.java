package dev.heaplab.input.hprof;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.heaplab.heap.object.Shapes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.PrimitiveType;
import shark.ValueHolder;

/** A dump's classes. HPROF holds no object sizes, so they are worked out from the fields. */
public final class DumpClasses {
  private static final int MAX_CLASSES = 1_000_000;
  private static final int MAX_DEPTH = 500;

  /** What a {@code java.lang.Class} holds beside its header, four references and statics. */
  private static final int MIRROR_PRIMITIVE_BYTES = 84;

  /**
   * The fields of a class's instances.
   *
   * @param ownFieldBytes the size of each field that the class declares, or 0 for a reference
   * @param slots references, inherited ones included, as are {@code primitiveBytes}
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Layout(
      @Nullable Layout superclass, int[] ownFieldBytes, int slots, long primitiveBytes) {
    public int shape(Shapes shapes, long undeclaredBytes) {
      return shapes.instance(slots, primitiveBytes + undeclaredBytes);
    }
  }

  /**
   * A class as an object: it refers to its superclass, loader, signers, protection domain and
   * statics.
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Mirror(long[] references, long primitiveBytes) {
    public static Mirror of(ClassDumpRecord dump) {
      LongArrayList references =
          LongArrayList.from(
              dump.getSuperclassId(),
              dump.getClassLoaderId(),
              dump.getSignersId(),
              dump.getProtectionDomainId());
      long primitiveBytes = MIRROR_PRIMITIVE_BYTES;
      for (ClassDumpRecord.StaticFieldRecord field : dump.getStaticFields()) {
        if (field.getValue() instanceof ValueHolder.ReferenceHolder reference) {
          references.add(reference.getValue());
        } else {
          primitiveBytes += HprofParser.primitiveBytes(field.getType());
        }
      }
      return new Mirror(references.toArray(), primitiveBytes);
    }

    public int shape(Shapes shapes) {
      return shapes.instance(references.length, primitiveBytes);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Declared(long superclassId, int[] fieldBytes) {}

  private final LongObjectHashMap<Declared> declared = new LongObjectHashMap<>();
  private final LongObjectHashMap<Layout> layouts = new LongObjectHashMap<>();

  /** Returns false for a class that the dump has listed before. */
  public boolean add(ClassDumpRecord dump) {
    requireFew(declared.size());
    int[] fieldBytes =
        dump.getFields().stream()
            .mapToInt(
                field ->
                    field.getType() == PrimitiveType.REFERENCE_HPROF_TYPE
                        ? 0
                        : HprofParser.primitiveBytes(field.getType()))
            .toArray();
    return declared.putIfAbsent(dump.getId(), new Declared(dump.getSuperclassId(), fieldBytes));
  }

  static void requireFew(int classes) {
    if (classes >= MAX_CLASSES) {
      throw new IllegalArgumentException("there are more than " + MAX_CLASSES + " classes");
    }
  }

  /** Null if the class, or one of its superclasses, has not been added. */
  public @Nullable Layout layout(long classId) {
    return layout(classId, 0);
  }

  private @Nullable Layout layout(long classId, int depth) {
    Layout known = layouts.get(classId);
    Declared own = known == null ? declared.get(classId) : null;
    if (own == null) {
      return known;
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("a class has more than " + MAX_DEPTH + " superclasses");
    }
    Layout inherited = own.superclassId() == 0 ? null : layout(own.superclassId(), depth + 1);
    if (inherited == null && own.superclassId() != 0) {
      return null;
    }
    int slots = (int) IntStream.of(own.fieldBytes()).filter(sizeBytes -> sizeBytes == 0).count();
    long primitiveBytes = IntStream.of(own.fieldBytes()).sum();
    Layout layout =
        inherited == null
            ? new Layout(null, own.fieldBytes(), slots, primitiveBytes)
            : new Layout(
                inherited,
                own.fieldBytes(),
                Math.addExact(slots, inherited.slots()),
                primitiveBytes + inherited.primitiveBytes());
    layouts.put(classId, layout);
    return layout;
  }
}
