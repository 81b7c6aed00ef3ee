package dev.heaplab.hotspot.log.price;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pauses that have one price: a fixed cost, and a cost for each byte of one or two amounts. A log
 * whose pauses are all alike shows only the sum of those, so the usual proportions are given here.
 *
 * @param amounts their names
 * @param fixedBytes how much of the first amount costs as much as the fixed part
 * @param spanExponent how the cost grows with {@link Effort#spanBytes}
 * @param partOf the name of the type whose totals include this one's
 */
public record PauseType(
    String name,
    List<String> amounts,
    long fixedBytes,
    double spanExponent,
    @Nullable String partOf) {
  public static final String YOUNG = "young";

  /** Marks and moves all that is live. */
  public static final PauseType FULL = new PauseType("full", List.of("live"), 2 << 20, 0, null);

  /** Copies what survives of the young generation. */
  public static PauseType young(double spanExponent) {
    return new PauseType(YOUNG, List.of("survivor", "promoted"), 256 << 10, spanExponent, null);
  }
}
