package dev.heaplab.heap.barrier;

import dev.heaplab.heap.space.BumpSpace;

/** The places in the old space that may refer to young objects. For use with the world stopped. */
public interface RememberedSet {
  /** Receives ranges of slots. */
  interface Scanner {
    void scanOld(long holder, long fromSlot, long toSlot);
  }

  /**
   * Forgets what is remembered below {@code oldTop}, and scans it in address order. The scanner may
   * {@link #add} it again.
   */
  void drain(long oldTop, Scanner scanner);

  /** Remembers a slot that still refers to a young object after its scan. */
  void add(long holder, long slot);

  /** Starts afresh after old objects have moved. Young objects are those above {@code old}. */
  void rebuild(BumpSpace old, boolean youngIsEmpty);
}
