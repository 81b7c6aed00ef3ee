package dev.heaplab.workload.trace;

import dev.heaplab.heap.memory.LongIntTable;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.input.garcosim.TraceParser;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Handles;
import dev.heaplab.workload.MutatorProgram;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Performs a trace's operations on the heap. */
final class TraceReplay implements MutatorProgram<TraceSource> {

  private final Mutator mutator;

  private final TraceObjects objects = new TraceObjects();
  private final Handles threadRoots;
  private final Handles statics;

  // The tables hold each handle plus one, since 0 means that there is none.

  /** By thread and object: a thread's roots are a multiset, with one handle for each member. */
  private final LongIntTable rootHandles = new LongIntTable();

  private final LongIntTable rootCounts = new LongIntTable();

  /** By thread: the object that it allocated on its last line. */
  private final LongIntTable newbornHandles = new LongIntTable();

  /** By class and field. */
  private final LongIntTable staticHandles = new LongIntTable();

  private final SkippedLines collected = new SkippedLines();
  private final SkippedLines notRoots = new SkippedLines();
  private int thread;

  TraceReplay(Mutator mutator) {
    this.mutator = mutator;

    threadRoots = new Handles(mutator.roots().create(Roots.Kind.HANDLES));
    statics = new Handles(mutator.roots().create(Roots.Kind.STATICS));
  }

  @Override
  public void run(TraceSource source) {
    TraceParser parser = source.parser();
    mutator.roots().addWeak(objects);
    long operations = 0;
    try (objects;
        rootHandles;
        rootCounts;
        newbornHandles;
        staticHandles) {
      for (; parser.next(); operations++) {
        if (operations % BATCH == 0) {
          mutator.setProgress(source.bytes().position(), source.totalBytes());
          mutator.poll();
        }
        perform(parser);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      mutator.roots().removeWeak(objects);
      mutator.report().count("operations", operations);
      collected.report(
          mutator.report(),
          "skippedLines",
          "naming an object that was already collected or never allocated");
      notRoots.report(
          mutator.report(), "unmatchedRemovals", "removing a root that the thread did not have");
    }
  }

  private void perform(TraceParser parser) throws MalformedInputException {
    char operation = parser.operation();
    if (parser.has('T')) {
      thread = parser.intValue('T');
    }
    if (!newbornHandles.isEmpty() && (parser.has('T') || operation == '+' || operation == '-')) {
      release(newbornHandles, thread, threadRoots);
    }
    if (operation == 'a') {
      allocate(parser);
    } else if (operation != 'x' && (isGone(parser, 'O') || isGone(parser, 'P'))) {
      collected.add(parser.line());
    } else if (operation == '+') {
      addRoot(parser);
    } else if (operation == '-') {
      removeRoot(parser);
    } else if (operation == 'w') {
      write(parser);
    } else if (operation == 'c') {
      writeStatic(parser);
    }
  }

  private boolean isGone(TraceParser parser, char name) {
    return parser.has(name) && parser.value(name) != 0 && ref(parser, name) == Refs.NULL;
  }

  private int ref(TraceParser parser, char name) {
    // A trace may name an object that is unreachable, and so bring it back.
    return mutator.revive(objects.get(parser.intValue(name)));
  }

  private void allocate(TraceParser parser) {
    int object =
        mutator.allocate(mutator.shapes().instanceOfSize(parser.intValue('N'), parser.value('S')));
    objects.put(parser.intValue('O'), object);
    newbornHandles.put(thread, threadRoots.add(object) + 1);
  }

  private void addRoot(TraceParser parser) {
    long key = pair(thread, parser.intValue('O'));
    rootCounts.put(key, rootCounts.get(key) + 1);
    set(rootHandles, key, threadRoots, ref(parser, 'O'));
  }

  private void removeRoot(TraceParser parser) {
    long key = pair(thread, parser.intValue('O'));
    int count = rootCounts.get(key);
    if (count == 0) {
      notRoots.add(parser.line());
    } else if (rootCounts.put(key, count - 1) == 1) {
      release(rootHandles, key, threadRoots);
    }
  }

  private void write(TraceParser parser) throws MalformedInputException {
    int holder = ref(parser, 'P');
    int slots = mutator.shapes().slotCount(mutator.shapeOf(holder));
    if (parser.value('#') >= slots) {
      throw parser.malformed(
          "slot #"
              + parser.value('#')
              + " is out of range: object "
              + parser.value('P')
              + " has "
              + slots
              + " slots");
    }
    mutator.storeField(holder, parser.intValue('#'), ref(parser, 'O'));
  }

  private void writeStatic(TraceParser parser) {
    // A field named by its index is kept apart from one at the same byte offset.
    long key =
        pair(parser.intValue('C'), parser.has('F') ? parser.intValue('F') : ~parser.intValue('I'));
    set(staticHandles, key, statics, ref(parser, 'O'));
  }

  private static void set(LongIntTable handleByKey, long key, Handles handles, int ref) {
    release(handleByKey, key, handles);
    if (ref != Refs.NULL) {
      handleByKey.put(key, handles.add(ref) + 1);
    }
  }

  private static void release(LongIntTable handleByKey, long key, Handles handles) {
    int entry = handleByKey.put(key, 0);
    if (entry != 0) {
      handles.release(entry - 1);
    }
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
