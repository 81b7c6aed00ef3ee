package dev.heaplab.workload.dump;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InvalidInputException;
import dev.heaplab.input.hprof.DumpClasses;
import dev.heaplab.input.hprof.HprofParser;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Roots;
import dev.heaplab.object.Shapes;
import dev.heaplab.runtime.Mutator;
import java.util.function.IntConsumer;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordReader;

/**
 * Builds a dump's object graph in two passes: one allocates, and one stores the references. Objects
 * go straight to where old ones live and nothing is collected meanwhile, so refs stay put.
 */
final class DumpLoader {
  private static final int PASSES = 2;

  private final Mutator mutator;
  private final Shapes shapes;
  private final InputFile file;
  private final RefTable refs;
  private final DumpClasses classes = new DumpClasses();

  DumpLoader(Mutator mutator, InputFile file, RefTable refs) {
    this.mutator = mutator;
    this.file = file;
    this.refs = refs;
    shapes = mutator.shapes();
  }

  /** Loading reports its progress as this share of the run's. */
  void load(IntConsumer onObject, double share) {
    pass(new Allocation(onObject), 0, share);
    pass(new Linking(), 1, share);
  }

  private void pass(HprofParser.Visitor visitor, int index, double share) {
    long total = file.description().uncompressedBytes();
    file.read(
        bytes ->
            new HprofParser(
                    bytes,
                    visitor,
                    () -> {
                      mutator.setProgress(
                          (long) (share * (index * total + bytes.position())), PASSES * total);
                      mutator.poll();
                    })
                .parse());
  }

  private DumpClasses.Layout layout(long classId) {
    if (classes.layout(classId) == null) {
      // JDKs write the classes first, but the format does not say that they must.
      HprofParser.Visitor classesOnly =
          new HprofParser.Visitor() {
            @Override
            public void classDump(ClassDumpRecord dump) {
              classes.add(dump);
            }
          };
      pass(classesOnly, 0, 0);
    }
    return requireNonNull(classes.layout(classId));
  }

  private final class Allocation implements HprofParser.Visitor {
    private final IntConsumer onObject;
    private final LongHashSet classIds = new LongHashSet();

    Allocation(IntConsumer onObject) {
      this.onObject = onObject;
    }

    @Override
    public void classDump(ClassDumpRecord dump) {
      classes.add(dump);
      if (classIds.add(dump.getId())) {
        allocate(dump.getId(), DumpClasses.Mirror.of(dump).shape(shapes));
      }
    }

    @Override
    public void instance(long id, long classId, long valueBytes, HprofRecordReader reader) {
      allocate(id, layout(classId).shape(shapes));
    }

    @Override
    public void objectArray(long id, int length, HprofRecordReader reader) {
      allocate(id, shapes.referenceArray(length));
    }

    @Override
    public void primitiveArray(long id, int elementBytes, int length) {
      allocate(id, shapes.primitiveArray(elementBytes, length));
    }

    private void allocate(long id, int shape) {
      int object = mutator.controls().allocateTenured(shape);
      if (id == 0 || !refs.add(id, object)) {
        throw new InvalidInputException(
            "the heap dump has an object whose id, 0x"
                + Long.toHexString(id)
                + ", is null or used twice");
      }
      onObject.accept(object);
    }
  }

  private final class Linking implements HprofParser.Visitor {
    private final Roots roots = mutator.roots().create(Roots.Kind.STATICS);
    private final LongHashSet classIds = new LongHashSet();

    @Override
    public void root(long id) {
      roots.add(refs.get(id));
    }

    @Override
    public void classDump(ClassDumpRecord dump) {
      if (classIds.add(dump.getId())) {
        long[] references = DumpClasses.Mirror.of(dump).references();
        for (int slot = 0; slot < references.length; slot++) {
          link(refs.get(dump.getId()), slot, references[slot]);
        }
      }
    }

    @Override
    public void instance(long id, long classId, long valueBytes, HprofRecordReader reader) {
      int object = refs.get(id);
      // The dump lists a class's own fields before its superclass's; an object has them after.
      for (DumpClasses.Layout layout = layout(classId);
          layout != null;
          layout = layout.superclass()) {
        int slot = layout.superclass() == null ? 0 : layout.superclass().slots();
        for (int sizeBytes : layout.ownFieldBytes()) {
          if (sizeBytes == 0) {
            link(object, slot++, reader.readId());
          } else {
            reader.skip(sizeBytes);
          }
        }
      }
    }

    @Override
    public void objectArray(long id, int length, HprofRecordReader reader) {
      int array = refs.get(id);
      for (int index = 0; index < length; index++) {
        link(array, index, reader.readId());
      }
    }

    private void link(int holder, int slot, long id) {
      int referent = refs.get(id);
      if (referent != Refs.NULL) {
        mutator.store(holder, slot, referent);
      }
    }
  }
}
