package dev.heaplab.space;

import static dev.heaplab.stats.Counter.ALLOCATED_BYTES;
import static dev.heaplab.stats.Counter.ALLOCATED_OBJECTS;
import static dev.heaplab.stats.Counter.REFERENCE_STORES;

import dev.heaplab.metadata.Participant;
import dev.heaplab.stats.Counter;
import dev.heaplab.stats.Counters;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A mutator as its collector sees it, with its allocation buffer: the memory from {@link #cursor}
 * to {@link #end} that it fills without a lock.
 */
public final class MutatorState {
  /** In place of an address, from an allocation that failed. */
  public static final long NO_ROOM = 0;

  public final Participant participant;

  /** Where the next object goes. */
  public long cursor;

  /** Allocating past this calls the collector. It is below {@link #end} to force an early poll. */
  public long limit;

  public long end;

  /** The fast paths count in these fields, which are nearer than the participant's counters. */
  public long newObjects;

  /** Without what the fast paths have taken since {@link #countedTo}, which the cursor tells. */
  public long newBytes;

  public long newStores;

  private final SplittableRandom random;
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
    moveCursor(cursor);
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

  private void moveCursor(long address) {
    newBytes += cursor - countedTo;
    cursor = address;
    countedTo = address;
  }

  public void setBuffer(long from, long to) {
    moveCursor(from);
    limit = to;
    end = to;
    pollSetAt = from;
  }

  public long freeBytes() {
    return end - cursor;
  }

  /** Takes bytes that are known to be free, and returns their address. */
  public long bump(long sizeBytes) {
    long object = cursor;
    moveCursor(object + sizeBytes);
    return object;
  }

  /** Has the mutator poll after a seeded number of bytes, up to {@code maxBytes}. */
  public void pollWithin(int maxBytes) {
    limit = Math.min(end, cursor + random.nextInt(maxBytes));
    pollSetAt = cursor;
  }

  public long bytesSincePollWasSet() {
    return cursor - pollSetAt;
  }
}
