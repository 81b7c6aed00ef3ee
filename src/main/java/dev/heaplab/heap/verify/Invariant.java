package dev.heaplab.heap.verify;

import dev.heaplab.heap.stats.SpaceUsage;

/** A promise about each block of a heap. One instance sees one walk, in address order. */
public interface Invariant extends AutoCloseable {
  /**
   * Checks an object or a free block.
   *
   * @throws LostObjectException if a weak barrier can be to blame
   * @throws InvariantViolationException otherwise
   */
  void check(SpaceUsage space, long block, int shape, long sizeBytes);

  @Override
  default void close() {}

  static void require(boolean holds, String invariant, long block) {
    if (!holds) {
      throw new InvariantViolationException(invariant, block);
    }
  }
}
