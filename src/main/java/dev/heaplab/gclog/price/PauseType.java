package dev.heaplab.gclog.price;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pauses that have one price: a fixed cost, and a cost for each byte of one or two amounts.
 *
 * @param amounts the names of those
 * @param fixedBytes the amount that usually costs as much as the fixed part. A log whose pauses are
 *     all alike cannot tell the two apart, and then this does.
 * @param partOf the kind whose totals include this one's
 */
public record PauseType(
    String name, List<String> amounts, long fixedBytes, @Nullable PauseType partOf) {
  /** Copies what survives of the young generation. */
  public static final PauseType YOUNG =
      new PauseType("young", List.of("survivor", "promoted"), 256 << 10, null);

  /** Marks and moves all that is live. */
  public static final PauseType FULL = new PauseType("full", List.of("live"), 2 << 20, null);
}
