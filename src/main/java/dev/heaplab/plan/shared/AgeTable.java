package dev.heaplab.plan.shared;

import dev.heaplab.heap.object.Refs;

/** HotSpot's rule for the tenuring threshold. */
public final class AgeTable {
  private AgeTable() {}

  /**
   * The first age at which the survivors up to it exceed their target, or else the most allowed.
   */
  public static int threshold(long[] bytesByAge, long targetWords, int maxThreshold) {
    long bytes = 0;
    int age = 1;
    while (age < bytesByAge.length && (bytes += bytesByAge[age]) <= targetWords * Refs.WORD_BYTES) {
      age++;
    }
    return Math.min(age, maxThreshold);
  }
}
