package dev.heaplab.workload;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;
import java.io.IOException;

/** Performs a trace's operations on the heap. */
final class TraceReplay {
  private static final int ABSENT = -1;

  /** Counts one kind of line that was skipped. */
  private static final class Skipped {
    private long lines;
    private long firstLine;

    void add(long line) {
      firstLine = lines++ == 0 ? line : firstLine;
    }

    void report(Mutator mutator, String count, String what) {
      mutator.report().count(count, lines);
      if (lines > 0) {
        mutator
            .report()
            .warn(
                "skipped %d %s %s, first at line %d"
                    .formatted(lines, lines == 1 ? "line" : "lines", what, firstLine));
      }
    }
  }

  private final Mutator mutator;
  private final InputBytes bytes;
  private final TraceParser parser;
  private final TraceObjects objects = new TraceObjects();
  private final Handles threadRoots;
  private final Handles statics;

  /** By thread and object: a thread's roots are a multiset, with one handle for each member. */
  private final LongIntHashMap rootHandles = new LongIntHashMap();

  private final LongIntHashMap rootCounts = new LongIntHashMap();

  /** By thread: the object that it allocated on its last line. */
  private final LongIntHashMap newbornHandles = new LongIntHashMap();

  /** By class and field. */
  private final LongIntHashMap staticHandles = new LongIntHashMap();

  private final Skipped collected = new Skipped();
  private final Skipped notRoots = new Skipped();
  private int thread;

  TraceReplay(Mutator mutator, InputBytes bytes) throws IOException {
    this.mutator = mutator;
    this.bytes = bytes;
    parser = new TraceParser(bytes);
    threadRoots = new Handles(mutator.roots().create(Roots.Kind.HANDLES));
    statics = new Handles(mutator.roots().create(Roots.Kind.STATICS));
  }

  void run(long totalBytes) throws IOException {
    mutator.roots().addWeak(objects);
    long operations = 0;
    try {
      for (; parser.next(); operations++) {
        if (operations % Program.BATCH == 0) {
          mutator.setProgress(bytes.position(), totalBytes);
          mutator.poll();
        }
        perform();
      }
    } finally {
      mutator.roots().removeWeak(objects);
      mutator.report().count("operations", operations);
      collected.report(
          mutator,
          "skippedLines",
          "naming an object that was already collected or never allocated");
      notRoots.report(mutator, "unmatchedRemovals", "removing a root that the thread did not have");
    }
  }

  private void perform() throws MalformedInputException {
    char operation = parser.operation();
    if (parser.has('T')) {
      thread = parser.intValue('T');
    }
    if (!newbornHandles.isEmpty() && (parser.has('T') || operation == '+' || operation == '-')) {
      release(newbornHandles, thread, threadRoots);
    }
    if (operation == 'a') {
      allocate();
    } else if (operation != 'x' && (isGone('O') || isGone('P'))) {
      collected.add(parser.line());
    } else if (operation == '+') {
      addRoot();
    } else if (operation == '-') {
      removeRoot();
    } else if (operation == 'w') {
      write();
    } else if (operation == 'c') {
      writeStatic();
    }
  }

  private boolean isGone(char name) {
    return parser.has(name) && parser.value(name) != 0 && ref(name) == Refs.NULL;
  }

  private int ref(char name) {
    return objects.get(parser.intValue(name));
  }

  private void allocate() {
    int object =
        mutator.allocate(mutator.shapes().instanceOfSize(parser.intValue('N'), parser.value('S')));
    objects.put(parser.intValue('O'), object);
    newbornHandles.put(thread, threadRoots.add(object));
  }

  private void addRoot() {
    long key = pair(thread, parser.intValue('O'));
    rootCounts.addTo(key, 1);
    set(rootHandles, key, threadRoots, ref('O'));
  }

  private void removeRoot() {
    long key = pair(thread, parser.intValue('O'));
    if (!rootCounts.containsKey(key)) {
      notRoots.add(parser.line());
    } else if (rootCounts.addTo(key, -1) == 0) {
      rootCounts.remove(key);
      release(rootHandles, key, threadRoots);
    }
  }

  private void write() throws MalformedInputException {
    int holder = ref('P');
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
    mutator.storeField(holder, parser.intValue('#'), ref('O'));
  }

  private void writeStatic() {
    // A field named by its index is kept apart from one at the same byte offset.
    long key =
        pair(parser.intValue('C'), parser.has('F') ? parser.intValue('F') : ~parser.intValue('I'));
    set(staticHandles, key, statics, ref('O'));
  }

  private static void set(LongIntHashMap handleByKey, long key, Handles handles, int ref) {
    release(handleByKey, key, handles);
    if (ref != Refs.NULL) {
      handleByKey.put(key, handles.add(ref));
    }
  }

  private static void release(LongIntHashMap handleByKey, long key, Handles handles) {
    int handle = handleByKey.getOrDefault(key, ABSENT);
    if (handle != ABSENT) {
      handleByKey.remove(key);
      handles.release(handle);
    }
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
