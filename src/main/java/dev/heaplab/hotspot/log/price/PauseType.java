package dev.heaplab.hotspot.log.price;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pauses that have one price: a fixed cost, and a cost for each byte of one or two amounts. A log
 * whose pauses are all alike shows only the sum of those, so the usual proportions are given here.
 *
 * @param amounts their names
 * @param usualMillisPerMiB the shape's scale for real programs on two cores of a current server
 * @param partOf the name of the type whose totals include this one's
 */
public record PauseType(
    String name,
    List<String> amounts,
    Shape usualShape,
    double usualMillisPerMiB,
    @Nullable String partOf) {
  public static final String YOUNG = "young";
  public static final String FULL = "full";

  /** Promotion also touches new pages and cards. */
  private static final double PROMOTION_WEIGHT = 1.25;

  /** Copies what survives of the young generation. */
  public static PauseType young(double usualMillisPerMiB, double spanExponent) {
    return new PauseType(
        YOUNG,
        List.of("survivor", "promoted"),
        new Shape(256 << 10, PROMOTION_WEIGHT, spanExponent),
        usualMillisPerMiB,
        null);
  }

  /** Marks and moves all that is live. */
  public static PauseType full(double usualMillisPerMiB) {
    return of(FULL, "live", 2 << 20, usualMillisPerMiB, null);
  }

  /** {@code fixedBytes} is how much of the amount costs as much as the fixed part. */
  public static PauseType of(
      String name,
      String amount,
      long fixedBytes,
      double usualMillisPerMiB,
      @Nullable String partOf) {
    return new PauseType(
        name, List.of(amount), new Shape((double) fixedBytes, 1, 0), usualMillisPerMiB, partOf);
  }

  public double usualMillis(long spanBytes, List<Long> bytes) {
    return usualMillisPerMiB * usualShape.cost(spanBytes, bytes) / (1 << 20);
  }
}
