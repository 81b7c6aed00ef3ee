package dev.heaplab.plan;

import dev.heaplab.heap.stats.CollectionKind;

/** Marking that goes on between pauses: moved by markers, or step by step by a script. */
public interface ConcurrentMarking {
  /** Whether a cycle is open and its markers are free to work. */
  boolean needsMarkers();

  /**
   * Has a marker scan up to {@code maxObjects}, and end the cycle if no marker has work left.
   * Returns whether it found anything to do.
   */
  boolean markerStep(int markerIndex, int maxObjects);

  /** Has a marker's thread do some upkeep that needs no cycle. Returns whether there was any. */
  default boolean refine(int markerIndex) {
    return false;
  }

  /** Greys the roots, and then holds the markers still. */
  void startStepping(CollectionKind kind);

  boolean isStepping();

  /**
   * Scans one grey object of a cycle that is being stepped, and returns it; null if none is left.
   */
  int step();

  /** Whether the marking that has just ended lets an object stay. */
  boolean keeps(long object);

  /** Lets the markers finish the open cycle, if there is one, and waits for its sweep. */
  void finish();
}
