package dev.heaplab.heap.space;

import static dev.heaplab.heap.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.heap.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.heap.stats.Counter.REFERENCE_STORES;

import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.Counters;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A mutator as its collector sees it, with its allocation buffer: the memory from {@link #cursor}
 * to {@link #end} that it fills without a lock.
 */
public final class MutatorState {
  /** In place of an address, from an allocation that failed. */
  public static final long NO_ROOM = 0;

  private static final int COUNT_BITS = 27;
  private static final long COUNT_MASK = (1L << COUNT_BITS) - 1;

  public final Participant participant;

  /** The cursor, above a count of new objects: one update of memory is quicker than two. */
  private long top;

  /** The highest {@link #top} that needs no call to the collector. */
  private long topLimit;

  private long start;
  public long end;

  /** A mutator polls once for each buffer, so one that works on each object takes small ones. */
  public long mostBufferBytes = 16 << 10;

  /** The latest dead object that stands for many in this buffer, which more may join. */
  public long bulkStart;

  public long bulkEnd;

  /** Counts are kept in these fields, which are nearer than the participant's counters. */
  public long newObjects;

  public long newBytes;
  public long newStores;

  private final SplittableRandom random;

  /** What {@link #takeObject} has taken past this is not yet in the counts. */
  private long countedTo;

  private long pollSetAt;
  private List<Counter> countedWithEachStore = List.of();

  public MutatorState(Participant participant, long seed) {
    this.participant = participant;
    random = new SplittableRandom(seed);
  }

  public void countWithEachStore(List<Counter> counters) {
    countedWithEachStore = counters;
  }

  /** The participant's counters, brought up to date. */
  public Counters counters() {
    moveCursor(cursor());
    Counters counters = participant.counters();
    counters.add(ALLOCATED_OBJECTS, newObjects);
    counters.add(ALLOCATED_BYTES, newBytes);
    counters.add(REFERENCE_STORES, newStores);
    for (Counter counter : countedWithEachStore) {
      counters.add(counter, newStores);
    }
    newObjects = 0;
    newBytes = 0;
    newStores = 0;
    return counters;
  }

  /** Where the next object goes. */
  public long cursor() {
    return top >>> COUNT_BITS;
  }

  private void moveCursor(long address) {
    newObjects += top & COUNT_MASK;
    newBytes += cursor() - countedTo;
    top = address << COUNT_BITS;
    countedTo = address;
  }

  public void setBuffer(long from, long to) {
    moveCursor(from);
    setLimit(to);
    start = from;
    end = to;
    pollSetAt = from;
    bulkEnd = NO_ROOM;
  }

  /** Allocating past this calls the collector. It is below {@link #end} to force an early poll. */
  public void setLimit(long address) {
    topLimit = Math.min(address, countedTo + COUNT_MASK) << COUNT_BITS | COUNT_MASK;
  }

  /** Whether an object came from the present buffer, so that no collection has seen it. */
  public boolean hasJustMade(long object) {
    return object >= start && object < cursor();
  }

  public long freeBytes() {
    return end - cursor();
  }

  public boolean isWithinLimit(int sizeBytes) {
    return topAfter(sizeBytes) <= topLimit;
  }

  /** The most that {@link #isWithinLimit}; negative if nothing is. */
  public long bytesWithinLimit() {
    return (topLimit >>> COUNT_BITS) - cursor();
  }

  /** Takes and counts an object that {@link #isWithinLimit}, and returns its address. */
  public long takeObject(int sizeBytes) {
    long object = cursor();
    top = topAfter(sizeBytes);
    return object;
  }

  private long topAfter(int sizeBytes) {
    return top + (((long) sizeBytes << COUNT_BITS) + 1);
  }

  /** Takes bytes that are known to be free, without counting them, and returns their address. */
  public long bump(long sizeBytes) {
    long object = cursor();
    moveCursor(object + sizeBytes);
    return object;
  }

  /** Has the mutator poll after a seeded number of bytes, up to {@code maxBytes}. */
  public void pollWithin(int maxBytes) {
    setLimit(Math.min(end, cursor() + random.nextInt(maxBytes)));
    pollSetAt = cursor();
  }

  public long bytesSincePollWasSet() {
    return cursor() - pollSetAt;
  }
}
