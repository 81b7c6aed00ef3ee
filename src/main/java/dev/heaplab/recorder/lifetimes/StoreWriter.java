package dev.heaplab.recorder.lifetimes;

import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.format.Store;
import dev.heaplab.recorder.format.Stores;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Look;
import dev.heaplab.recorder.journal.Notes;
import dev.heaplab.recorder.journal.Observation;
import dev.heaplab.recorder.journal.Status;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Merges the journal's looks at windows into the recording, and sums them up. */
final class StoreWriter implements Closeable {
  private static final int BLOCKS_PER_USUAL_CARD = 512 / Store.BLOCK_BYTES;
  private static final Stores NONE = new Stores();

  /** One busy object that happens to be sampled would pass for hundreds. */
  private static final int LEAST_WITNESSES = 4;

  private final RecordingWriter out;
  private final long start;
  private final boolean recorded;
  private final long[] oldToYoung;

  /** By class, some of the windows that showed such stores. */
  private final List<Set<List<Long>>> witnesses;

  private double dirtyCards;

  /** By their numbers, the samples that take stores after their birth. */
  private final BitSet storedInto = new BitSet();

  // Two readers of one file: a birth is noted late, at the first collection after it.
  private final Journal.Looks births;
  private final Journal.Looks polls;
  private final Look birth = new Look();
  private final Look poll = new Look();
  private boolean hasBirth;
  private boolean hasPoll;
  private int windowBlocks = Store.MAX_BLOCKS;

  /** The numbers of the watched samples so far, ascending. */
  private long[] watched = new long[1024];

  private int watchedCount;

  StoreWriter(Journal journal, Notes notes, Status status, RecordingWriter out) throws IOException {
    this.out = out;
    start = status.start();
    recorded = journal.hasStores();
    oldToYoung = new long[notes.classes.size()];
    witnesses = Stream.<Set<List<Long>>>generate(HashSet::new).limit(oldToYoung.length).toList();
    try (Journal.Looks all = journal.looks(notes, status.clock())) {
      while (next(all, poll, false)) {
        storedInto.set(Math.toIntExact(poll.sample));
        count(poll);
      }
    }
    births = journal.looks(notes, status.clock());
    polls = journal.looks(notes, status.clock());
    hasBirth = next(births, birth, true);
    hasPoll = next(polls, poll, false);
    if (recorded) {
      out.window(windowBlocks);
    }
  }

  private boolean next(Journal.Looks looks, Look look, boolean atBirth) throws IOException {
    while (looks.next(look)) {
      if (atBirth ? look.clock == Look.AT_BIRTH : look.clock > start) {
        return true;
      }
    }
    return false;
  }

  private void count(Look look) {
    int cards = 0;
    for (int i = 0; i < look.stores.size(); i++) {
      cards |= 1 << (Store.block(look.stores.get(i)) / BLOCKS_PER_USUAL_CARD);
    }
    int windowCards = Math.max(BLOCKS_PER_USUAL_CARD, look.windowBlocks) / BLOCKS_PER_USUAL_CARD;
    dirtyCards += (double) Integer.bitCount(cards) / windowCards * look.weight / 512;
    oldToYoung[look.classIndex] += look.oldToYoung;
    if (look.oldToYoung > 0 && witnesses.get(look.classIndex).size() < LEAST_WITNESSES) {
      witnesses.get(look.classIndex).add(List.of(look.sample, (long) look.part));
    }
  }

  /** Comes just before each sample that is written and does not die at once. */
  void announce(Observation sample) throws IOException {
    while (hasBirth && birth.sample < sample.number()) {
      hasBirth = next(births, birth, true);
    }
    // What the warm-up left starts in old, with all that it refers to.
    boolean refers = hasBirth && birth.sample == sample.number() && sample.birth() >= start;
    if (refers || storedInto.get(Math.toIntExact(sample.number()))) {
      out.watched(refers ? birth.stores : NONE);
      if (watchedCount == watched.length) {
        watched = Arrays.copyOf(watched, 2 * watchedCount);
      }
      watched[watchedCount++] = sample.number();
    }
  }

  /** Writes the stores that had been seen by this time. */
  void advanceTo(long clock) throws IOException {
    for (; hasPoll && poll.clock <= clock; hasPoll = next(polls, poll, false)) {
      if (poll.windowBlocks != windowBlocks) {
        windowBlocks = poll.windowBlocks;
        out.window(windowBlocks);
      }
      int found = Arrays.binarySearch(watched, 0, watchedCount, poll.sample);
      if (found >= 0) {
        out.stores(found, poll.part, poll.stores);
      }
    }
  }

  void writeTotals() throws IOException {
    if (recorded) {
      out.dirtyCards(Math.round(dirtyCards));
    }
    for (int index = 0; index < oldToYoung.length; index++) {
      if (witnesses.get(index).size() == LEAST_WITNESSES) {
        out.oldToYoung(index, oldToYoung[index]);
      }
    }
  }

  @Override
  public void close() throws IOException {
    births.close();
    polls.close();
  }
}
