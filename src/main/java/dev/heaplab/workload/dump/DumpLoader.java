package dev.heaplab.workload.dump;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.procedures.LongIntProcedure;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InvalidInputException;
import dev.heaplab.input.hprof.DumpClasses;
import dev.heaplab.input.hprof.HprofParser;
import dev.heaplab.runtime.Mutator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordReader;

/**
 * Builds a dump's object graph in two passes: one allocates, and one stores the references. Objects
 * go straight to where old ones live, as far as they fit, and nothing is collected meanwhile, so
 * refs stay put.
 */
final class DumpLoader {
  private static final int PASSES = 2;

  /** An object is large if no more than this many of its size would fill the heap. */
  private static final int MAX_LARGE_OBJECTS = 1 << 16;

  private record Large(long id, int shape) {}

  private final Mutator mutator;
  private final Shapes shapes;
  private final InputFile file;
  private final int lastDump;
  private final RefTable refs;
  private final DumpClasses classes = new DumpClasses();

  DumpLoader(Mutator mutator, InputFile file, int lastDump, RefTable refs) {
    this.lastDump = lastDump;
    this.mutator = mutator;
    this.file = file;
    this.refs = refs;
    shapes = mutator.shapes();
  }

  /**
   * Loads the file's last dump.
   *
   * @param largestFirst whether to place the large objects before the rest. Where the dump takes
   *     several spaces, small objects could otherwise use up the only one that a large object fits.
   * @param share the share of the run's progress that loading has
   */
  void load(IntConsumer onObject, boolean largestFirst, double share) {
    long heapBytes = mutator.controls().config().layout().heapBytes();
    long largeBytes = largestFirst ? heapBytes / MAX_LARGE_OBJECTS + 1024 : Long.MAX_VALUE;
    if (largestFirst) {
      List<Large> large = new ArrayList<>();
      pass(
          new Sizing(
              (id, shape) -> {
                if (shapes.sizeBytes(shape) >= largeBytes) {
                  large.add(new Large(id, shape));
                }
              }),
          0,
          0);
      large.sort(Comparator.comparingLong(object -> -shapes.sizeBytes(object.shape())));
      large.forEach(object -> onObject.accept(allocate(object.id(), object.shape())));
    }
    pass(
        new Sizing(
            (id, shape) -> {
              if (shapes.sizeBytes(shape) < largeBytes) {
                onObject.accept(allocate(id, shape));
              }
            }),
        0,
        share);
    pass(new Linking(), 1, share);
  }

  private int allocate(long id, int shape) {
    int object = mutator.controls().allocateTenured(shape);
    if (id == 0 || !refs.add(id, object)) {
      throw new InvalidInputException(
          "the heap dump has an object whose id, 0x"
              + Long.toHexString(id)
              + ", is null or used twice");
    }
    return object;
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
          new Pass() {
            @Override
            public void classDump(ClassDumpRecord dump) {
              classes.add(dump);
            }
          };
      pass(classesOnly, 0, 0);
    }
    return requireNonNull(classes.layout(classId));
  }

  private abstract class Pass implements HprofParser.Visitor {
    @Override
    public boolean enter(int dump) {
      return dump == lastDump;
    }
  }

  /** Gives each object's id and shape. */
  private final class Sizing extends Pass {
    private final LongIntProcedure onObject;
    private final LongHashSet classIds = new LongHashSet();

    Sizing(LongIntProcedure onObject) {
      this.onObject = onObject;
    }

    @Override
    public void classDump(ClassDumpRecord dump) {
      classes.add(dump);
      if (classIds.add(dump.getId())) {
        onObject.apply(dump.getId(), DumpClasses.Mirror.of(dump).shape(shapes));
      }
    }

    @Override
    public void instance(
        long id, long classId, long valueBytes, long undeclaredBytes, HprofRecordReader reader) {
      onObject.apply(id, layout(classId).shape(shapes, undeclaredBytes));
    }

    @Override
    public void objectArray(long id, int length, HprofRecordReader reader) {
      onObject.apply(id, shapes.referenceArray(length));
    }

    @Override
    public void primitiveArray(long id, int elementBytes, int length) {
      onObject.apply(id, shapes.primitiveArray(elementBytes, length));
    }
  }

  private final class Linking extends Pass {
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
    public void instance(
        long id, long classId, long valueBytes, long undeclaredBytes, HprofRecordReader reader) {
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
