package dev.heaplab.check;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A straight-line program. Locations start at 0.
 *
 * @param forbidden values of registers and locations that must never all hold at the end
 */
public record Litmus(
    @Nullable List<@Nullable List<@Nullable Operation>> threads,
    @Nullable Map<String, @Nullable Long> forbidden) {
  public static final int MAX_THREADS = 6;
  public static final int MAX_OPERATIONS = 24;
  public static final int MAX_OUTCOMES = 100_000;

  /** A load, store, cas or fence. An ordering is a name or a bitcode number. */
  public record Operation(
      @Nullable String op,
      @Nullable String location,
      @Nullable String register,
      @Nullable Long expected,
      @Nullable Long value,
      @Nullable Object ordering,
      @Nullable Object failureOrdering) {}
}
