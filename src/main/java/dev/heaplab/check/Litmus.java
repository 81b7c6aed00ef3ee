package dev.heaplab.check;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A user's program: either the {@code source} of a file in herd's C syntax, or {@code threads} of
 * straight-line code on locations that start at 0.
 *
 * @param forbidden with threads, values of registers and locations that must never all hold at the
 *     end
 */
public record Litmus(
    @Nullable List<@Nullable List<@Nullable Operation>> threads,
    @Nullable Map<String, @Nullable Long> forbidden,
    @Nullable String source) {
  public static final int MAX_THREADS = 6;
  public static final int MAX_OPERATIONS = 24;
  public static final int MAX_OUTCOMES = 100_000;
  public static final int MAX_SOURCE_CHARS = 64 << 10;
  public static final int MAX_SOURCE_OPERATIONS = 128;

  public static Litmus ofThreads(
      @Nullable List<@Nullable List<@Nullable Operation>> threads,
      @Nullable Map<String, @Nullable Long> forbidden) {
    return new Litmus(threads, forbidden, null);
  }

  public static Litmus ofSource(String source) {
    return new Litmus(null, null, source);
  }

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
