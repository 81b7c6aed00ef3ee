package dev.heaplab.recorder.agent;

import static dev.heaplab.recorder.format.Store.BLOCK_BYTES;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Look;
import java.io.IOException;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sees the program's stores without instrumenting it. Each sample that survives a collection gets a
 * window: 2 KiB of the real heap, centred on a random byte of it.
 *
 * <ol>
 *   <li>After each collection, {@link #follow} finds where the windows now lie, copies them, and
 *       marks their cards as seen.
 *   <li>A store makes its card dirty again.
 *   <li>{@link #poll} compares the blocks under dirty cards with their copies, notes what changed,
 *       and starts over.
 * </ol>
 */
final class Windows implements OpenSamples.Survivors {
  private static final int WEAK = 0;
  private static final int SAMPLE = 1;
  private static final int CLASS = 2;
  private static final int PADDED_BYTES = 3;
  private static final int WEIGHT = 4;
  private static final int BIRTH = 5;
  private static final int PART = 6;

  /** The window's middle, from the start of the object. */
  private static final int CENTRE = 7;

  /** Where the object was after the last collection; 0 until then. */
  private static final int OBJECT = 8;

  private static final int COPY = 9;

  /** Whether any of its cards is not clean, so that a collection may change what it holds. */
  private static final int MARKED = 10;

  /** A field may lie in the block after its object's start, so a copy has one more. */
  private static final int COPY_BYTES = (Store.MAX_BLOCKS + 1) * BLOCK_BYTES;

  /** A window on a larger array of primitives would show little but the array. */
  private static final long MOST_PRIMITIVE_BYTES = 1024;

  private static final long LEAST_POLL_BYTES = 3 << 20;

  /** A poll visits every window, so with a large live set they come only before collections. */
  private static final long POLL_BYTES_PER_WINDOW = 512;

  /** Windows are halved after so many stores, and again whenever their number has doubled. */
  private static final long STORES_AT_FULL_WIDTH = 1 << 20;

  /** What a collection copied this early stays young when the survivor space overflows. */
  private static final int EARLY_DIVISOR = 4;

  private static final int NO_COPY = -1;

  private final JournalWriter journal;
  private final Classes classes;
  private final SerialHeap heap;
  private final Blocks blocks;
  private final SplittableRandom random = new SplittableRandom(1);
  private final Table rows = new Table(MARKED + 1);
  private final Table copies = new Table(COPY_BYTES / Long.BYTES);
  private final Table touched = new Table(1);
  private final Look look = new Look();

  /** Free copies are linked by their first column. */
  private int freeCopy = NO_COPY;

  private int width = Store.MAX_BLOCKS;
  private long stores;
  private long lastPoll;

  private Windows(JournalWriter journal, Classes classes, SerialHeap heap) {
    this.journal = journal;
    this.classes = classes;
    this.heap = heap;
    blocks = new Blocks(heap, this::birthInOld);
  }

  /** Null, once the user has been told why, on a JVM that is not as expected. */
  static @Nullable Windows ifSafe(JournalWriter journal, Classes classes, Gauges gauges)
      throws IOException {
    try {
      SerialHeap heap = new SerialHeap();
      heap.proveSafe(gauges);
      journal.recordStores();
      return new Windows(journal, classes, heap);
    } catch (CannotRecordException | IndexOutOfBoundsException | ArithmeticException e) {
      Agent.say("recording without stores, since watching them may not be safe: " + e.getMessage());
      return null;
    }
  }

  @Override
  public void add(
      long weak, long number, int classIndex, long paddedBytes, long weight, long birth) {
    if (paddedBytes >= MOST_PRIMITIVE_BYTES && classes.isPrimitiveArray(classIndex)) {
      return;
    }
    int parts = Store.parts(paddedBytes);
    for (int part = 0; part < parts; part++) {
      long own = Stub.copyWeak(weak);
      if (own == 0) {
        // Another thread has caused a collection since the sample was seen alive.
        return;
      }
      int row = rows.add();
      rows.set(row, WEAK, own);
      rows.set(row, SAMPLE, number);
      rows.set(row, CLASS, classIndex);
      rows.set(row, PADDED_BYTES, paddedBytes);
      rows.set(row, WEIGHT, weight / parts);
      rows.set(row, BIRTH, birth);
      rows.set(row, PART, part);
      rows.set(row, CENTRE, part * paddedBytes / parts + random.nextLong(paddedBytes / parts));
      rows.set(row, OBJECT, 0);
      rows.set(row, COPY, takeCopy());
    }
  }

  private int takeCopy() {
    int copy = freeCopy == NO_COPY ? copies.add() : freeCopy;
    freeCopy = freeCopy == NO_COPY ? NO_COPY : (int) copies.get(copy, 0);
    return copy;
  }

  private long start(int row) {
    long centre = rows.get(row, OBJECT) + rows.get(row, CENTRE);
    return (centre - (width - 1L) * BLOCK_BYTES / 2) & -BLOCK_BYTES;
  }

  private boolean anyIsDirty(int row) {
    return heap.anyIsDirty(start(row), start(row) + (long) width * BLOCK_BYTES);
  }

  /** After a collection: drops the dead, and follows the rest. */
  void follow(long clock) throws IOException {
    heap.refresh();
    blocks.collected(clock);
    lastPoll = clock;
    boolean narrows = width > 1 && stores > STORES_AT_FULL_WIDTH * Store.MAX_BLOCKS / width;
    width /= narrows ? 2 : 1;
    touched.truncate(0);
    int kept = 0;
    int known = 0;
    for (int row = 0; row < rows.size(); row++) {
      long object = SerialHeap.addressOf(rows.get(row, WEAK));
      if (object == 0) {
        Stub.deleteWeak(rows.get(row, WEAK));
        copies.set((int) rows.get(row, COPY), 0, freeCopy);
        freeCopy = (int) rows.get(row, COPY);
        continue;
      }
      long before = rows.get(row, OBJECT);
      known += before == 0 ? 0 : 1;
      rows.set(row, OBJECT, object);
      if (narrows || object != before || rows.get(row, MARKED) != 0 || anyIsDirty(row)) {
        touched.set(touched.add(), 0, kept);
      }
      rows.move(row, kept++);
    }
    rows.truncate(kept);
    rearmTouched();
    for (int row = known; row < kept; row++) {
      if (rows.get(row, PART) == 0 && heap.isSurvivor(rows.get(row, OBJECT))) {
        noteBirth(row, clock);
      }
    }
  }

  /**
   * Notes each block's youngest reference to an object that is older, or was copied early. These
   * cross the generations when a survivor space overflows, though no store into old made them.
   */
  private void noteBirth(int row, long clock) throws IOException {
    look.stores.clear();
    long early = heap.fromBottom + (heap.fromTop - heap.fromBottom) / EARLY_DIVISOR;
    for (int block = 0; block < width; block++) {
      long address = start(row) + (long) block * BLOCK_BYTES;
      long youngest = Long.MAX_VALUE;
      long highestOld = 0;
      for (int at = 0;
          at < BLOCK_BYTES && heap.isSurvivor(address + at);
          at += Format.REFERENCE_BYTES) {
        long target = heap.referent(address + at);
        long age = blocks.ageOf(target, clock);
        if (age != Blocks.NOT_YOUNG && target < Math.min(early, address)) {
          youngest =
              Math.min(youngest, heap.ageOf(target) == 1 ? 0 : rows.get(row, BIRTH) - clock + age);
        } else if (target % Long.BYTES == 0 && heap.isOld(target)) {
          highestOld = Math.max(highestOld, target);
        }
      }
      long birth =
          youngest == Long.MAX_VALUE && highestOld != 0
              ? birthInOld(highestOld)
              : Blocks.UNKNOWN_BIRTH;
      if (birth != Blocks.UNKNOWN_BIRTH) {
        youngest = rows.get(row, BIRTH) - birth;
      }
      if (youngest != Long.MAX_VALUE) {
        look.stores.add(Store.of(block, 0, Store.young(Math.max(0, youngest))));
      }
    }
    note(row, Look.AT_BIRTH, 0);
  }

  /** Old is roughly in order of birth, since promotion appends and compaction slides. */
  private long birthInOld(long target) {
    int low = 0;
    int high = rows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      long object = rows.get(middle, OBJECT);
      if (heap.isOld(object) && object <= target) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? Blocks.UNKNOWN_BIRTH : rows.get(low - 1, BIRTH);
  }

  /** Notes the stores since the last poll, if that is due or a collection is about to come. */
  void poll(long clock, boolean now) throws IOException {
    long dueBytes = Math.max(LEAST_POLL_BYTES, rows.size() * POLL_BYTES_PER_WINDOW);
    if ((!now && clock - lastPoll < dueBytes) || heap.hasCollected()) {
      return;
    }
    heap.refresh();
    lastPoll = clock;
    touched.truncate(0);
    for (int row = 0; row < rows.size(); row++) {
      if (anyIsDirty(row)) {
        if (heap.hasCollected()) {
          // A thread that was not yet held has filled eden.
          return;
        }
        compare(row, clock);
        touched.set(touched.add(), 0, row);
      }
    }
    rearmTouched();
  }

  private void compare(int row, long clock) throws IOException {
    int copy = (int) rows.get(row, COPY);
    look.stores.clear();
    long lastCardWithStore = 0;
    for (int block = 0; block < width; block++) {
      long address = start(row) + (long) block * BLOCK_BYTES;
      if (!heap.isDirty(address)) {
        continue;
      }
      // A store into a field dirties the card of its object's start.
      long next = address + BLOCK_BYTES;
      int bytes = heap.hasSurvived(next) && !heap.isDirty(next) ? 2 * BLOCK_BYTES : BLOCK_BYTES;
      int offset = copies.offset(copy) + block * BLOCK_BYTES;
      int store = blocks.compare(block, address, bytes, copies.page(copy), offset, clock);
      long card = address & -heap.cardBytes;
      if (store < 0 && next % heap.cardBytes == 0 && card != lastCardWithStore) {
        // What was stored was there already, or has been put back.
        store = Store.of(block, 0, Store.FAR);
      }
      if (store >= 0) {
        look.stores.add(store);
        lastCardWithStore = card;
      }
    }
    stores += look.stores.size();
    note(row, clock, oldToYoung(row, copy, clock));
  }

  /** Only a store into the sample itself is known to be into an object of its class. */
  private int oldToYoung(int row, int copy, long clock) {
    long object = rows.get(row, OBJECT);
    long from = Math.max(start(row), object);
    long to =
        Math.min(start(row) + (long) width * BLOCK_BYTES, object + rows.get(row, PADDED_BYTES));
    if (from >= to || !heap.isOld(object)) {
      return 0;
    }
    int offset = copies.offset(copy) + (int) (from - start(row));
    int count = blocks.newYoungIn(from, (int) (to - from), copies.page(copy), offset, clock);
    return (int) (count * rows.get(row, WEIGHT) / (to - from));
  }

  private void note(int row, long clock, int oldToYoung) throws IOException {
    if (look.stores.size() > 0) {
      look.clock = clock;
      look.sample = rows.get(row, SAMPLE);
      look.part = (int) rows.get(row, PART);
      look.classIndex = (int) rows.get(row, CLASS);
      look.weight = (int) Math.min(Integer.MAX_VALUE, rows.get(row, WEIGHT));
      look.windowBlocks = width;
      look.oldToYoung = oldToYoung;
      journal.note(look);
    }
  }

  /** Only once all have been read, since windows overlap. */
  private void rearmTouched() {
    for (int i = 0; i < touched.size(); i++) {
      rearm((int) touched.get(i, 0));
    }
  }

  /** Marks first, so that a store by a thread that is not yet held shows in the next poll. */
  private void rearm(int row) {
    long start = start(row);
    long end = start + (long) width * BLOCK_BYTES;
    boolean marked = false;
    for (long card = start & -heap.cardBytes; card < end; card += heap.cardBytes) {
      marked |= heap.markSeen(card);
    }
    rows.set(row, MARKED, marked ? 1 : 0);
    int copy = (int) rows.get(row, COPY);
    long object = rows.get(row, OBJECT);
    boolean old = heap.isOld(object);
    long from = Math.max(start, old ? heap.oldBottom : heap.fromBottom);
    long to =
        Math.min(
            end + BLOCK_BYTES,
            ((old ? heap.oldTop : heap.fromTop) + BLOCK_BYTES - 1) & -BLOCK_BYTES);
    if (from < to && heap.hasSurvived(object)) {
      heap.memory.copyTo(
          from, copies.page(copy), copies.offset(copy) + (int) (from - start), (int) (to - from));
    }
  }
}
