package dev.heaplab.input.hprof;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.heaplab.input.InputBytes;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.object.Shapes;
import java.io.IOException;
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
  private final DumpClasses classes = new DumpClasses();
  private final LongObjectHashMap<Instances> instancesByClass = new LongObjectHashMap<>();
  private long objects;
  private long objectBytes;
  private long compactObjectBytes;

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
        survey.objects, survey.objectBytes, survey.compactObjectBytes, List.of());
  }

  private void add(long count, ToIntFunction<Shapes> shape) {
    objects += count;
    objectBytes += count * defaultShapes.sizeBytes(shape.applyAsInt(defaultShapes));
    compactObjectBytes += count * compactShapes.sizeBytes(shape.applyAsInt(compactShapes));
  }

  @Override
  public void classDump(ClassDumpRecord dump) {
    if (classes.add(dump)) {
      add(1, DumpClasses.Mirror.of(dump)::shape);
    }
  }

  @Override
  public void instance(long id, long classId, long valueBytes, HprofRecordReader reader) {
    Instances instances = instancesByClass.get(classId);
    if (instances == null) {
      DumpClasses.requireFew(instancesByClass.size());
      instances = new Instances(reader.getBytesRead(), valueBytes);
      instancesByClass.put(classId, instances);
    }
    if (valueBytes != instances.valueBytes) {
      throw new IllegalArgumentException("two instances of one class differ in size");
    }
    instances.count++;
  }

  @Override
  public void objectArray(long id, int length, HprofRecordReader reader) {
    add(1, shapes -> shapes.referenceArray(length));
  }

  @Override
  public void primitiveArray(long id, int elementBytes, int length) {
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
      add(entry.value.count, layout::shape);
    }
  }
}
