package dev.heaplab.input.hprof;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.input.InputBytes;
import dev.heaplab.input.MalformedInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordReader;

/** Checks an uploaded dump and sizes it, in one pass, with memory for its classes only. */
final class DumpSurvey implements HprofParser.Visitor {
  /** The instances of one class, whose own record may come later in the file. */
  private static final class Instances {
    final long firstOffset;
    final long valueBytes;
    long count;

    Instances(long firstOffset, long valueBytes) {
      this.firstOffset = firstOffset;
      this.valueBytes = valueBytes;
    }
  }

  private final Shapes defaultShapes = new Shapes(false);
  private final Shapes compactShapes = new Shapes(true);
  private DumpClasses classes = new DumpClasses();
  private LongObjectHashMap<Instances> instancesByClass = new LongObjectHashMap<>();
  private AddressSample addresses = new AddressSample();
  private int dumps;
  private long objects;
  private long objectBytes;
  private long compactObjectBytes;

  /** What the objects take with 8-byte references. */
  private long wideObjectBytes;

  static HprofFormat.Survey describe(InputBytes bytes) throws IOException {
    DumpSurvey survey = new DumpSurvey();
    HprofParser parser = new HprofParser(bytes, survey, () -> {});
    try {
      parser.parse();
      survey.addInstances(parser.idBytes());
    } catch (RuntimeException e) {
      // Shark reports a damaged record with whichever unchecked exception it runs into.
      throw new MalformedInputException(
          "the heap dump is damaged at or after offset "
              + parser.recordOffset()
              + ": "
              + e.getMessage());
    }
    if (survey.objects == 0) {
      throw new MalformedInputException(
          "the HPROF file ends at offset " + bytes.position() + " without any objects");
    }
    return new HprofFormat.Survey(
        survey.objects,
        survey.objectBytes,
        survey.compactObjectBytes,
        survey.dumps,
        survey.warnings(parser.idBytes()));
  }

  private List<String> warnings(int idBytes) {
    List<String> warnings = new ArrayList<>();
    if (dumps > 1) {
      warnings.add("the file holds " + dumps + " heap dumps, and only the last is loaded");
    }
    if (idBytes == Integer.BYTES) {
      warnings.add(
          "the dump has 4-byte ids, as a 32-bit JVM writes them, but its objects are sized as in a"
              + " 64-bit JVM with compressed references");
    } else if (addresses.showsWideReferences()) {
      warnings.add(
          ("sizes assume compressed references, but the dump's addresses show a JVM without them (a"
               + " heap of 32 GB or more, ZGC or -XX:-UseCompressedOops): its objects took about %d"
               + " bytes there, and take %d here")
              .formatted(wideObjectBytes, objectBytes));
    }
    return warnings;
  }

  /** Forgets the dump before. */
  @Override
  public boolean enter(int dump) {
    dumps = dump;
    classes = new DumpClasses();
    instancesByClass = new LongObjectHashMap<>();
    addresses = new AddressSample();
    objects = 0;
    objectBytes = 0;
    compactObjectBytes = 0;
    wideObjectBytes = 0;
    return true;
  }

  private void add(long count, ToIntFunction<Shapes> shape) {
    objects += count;
    int usual = shape.applyAsInt(defaultShapes);
    objectBytes += count * defaultShapes.sizeBytes(usual);
    // Padding is counted as it was, which is right on average.
    wideObjectBytes +=
        count
            * (defaultShapes.sizeBytes(usual)
                + (long) defaultShapes.slotCount(usual) * (Long.BYTES - Refs.BYTES));
    compactObjectBytes += count * compactShapes.sizeBytes(shape.applyAsInt(compactShapes));
  }

  @Override
  public void classDump(ClassDumpRecord dump) {
    if (classes.add(dump)) {
      add(1, DumpClasses.Mirror.of(dump)::shape);
    }
  }

  @Override
  public void instance(
      long id, long classId, long valueBytes, long undeclaredBytes, HprofRecordReader reader) {
    Instances instances = instancesByClass.get(classId);
    if (instances == null) {
      DumpClasses.requireFew(instancesByClass.size());
      instances = new Instances(reader.getBytesRead(), valueBytes);
      instancesByClass.put(classId, instances);
    }
    if (valueBytes != instances.valueBytes) {
      throw new IllegalArgumentException("two instances of one class differ in size");
    }
    DumpClasses.Layout layout =
        undeclaredBytes > 0 || !addresses.isFull() ? classes.layout(classId) : null;
    if (layout != null) {
      addresses.add(id, layout.slots(), layout.primitiveBytes());
    }
    if (layout != null && undeclaredBytes > 0) {
      add(1, shapes -> layout.shape(shapes, undeclaredBytes));
    } else {
      instances.count++;
    }
  }

  @Override
  public void objectArray(long id, int length, HprofRecordReader reader) {
    addresses.add(id, length, 0);
    add(1, shapes -> shapes.referenceArray(length));
  }

  @Override
  public void primitiveArray(long id, int elementBytes, int length) {
    addresses.add(id, 0, (long) elementBytes * length);
    add(1, shapes -> shapes.primitiveArray(elementBytes, length));
  }

  private void addInstances(int idBytes) throws MalformedInputException {
    for (var entry : instancesByClass) {
      DumpClasses.Layout layout = classes.layout(entry.key);
      if (layout == null
          || entry.value.valueBytes != layout.primitiveBytes() + (long) layout.slots() * idBytes) {
        throw new MalformedInputException(
            "the instance at offset "
                + entry.value.firstOffset
                + " matches no class in the heap dump");
      }
      add(entry.value.count, shapes -> layout.shape(shapes, 0));
    }
  }
}
