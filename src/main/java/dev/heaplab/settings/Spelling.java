package dev.heaplab.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names are written in lower case, and read in any letter case, with {@code -} or {@code _}. */
public final class Spelling {
  private static final int QUOTED_CHARS = 80;

  private Spelling() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static String canonical(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** The option that {@code given} names. */
  public static <T> T choose(
      String field, @Nullable Object given, List<T> options, Function<T, String> nameOf) {
    List<String> names = options.stream().map(nameOf).toList();
    int index = given instanceof String name ? names.indexOf(canonical(name)) : -1;
    if (index < 0) {
      throw InvalidSettingException.mustBe(field, given, "one of " + String.join(", ", names));
    }
    return options.get(index);
  }

  public static <E extends Enum<E>> E constant(
      String field, @Nullable Object given, Class<E> type) {
    return choose(field, given, List.of(type.getEnumConstants()), Spelling::of);
  }

  /** The name that {@code given} is most likely a slip for, within so many edits. */
  public static Optional<String> nearest(String given, Collection<String> names, int maxEdits) {
    return names.stream()
        .filter(name -> Math.abs(name.length() - given.length()) <= maxEdits)
        .filter(name -> edits(name, given) <= maxEdits)
        .min(Comparator.comparingInt(name -> edits(name, given)));
  }

  /** Levenshtein's distance, whatever the letter case. */
  private static int edits(String one, String other) {
    String from = one.toLowerCase(Locale.ROOT);
    String to = other.toLowerCase(Locale.ROOT);
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], diagonal));
      }
    }
    return row[to.length()];
  }

  /** A user's value, short enough for a message, and in quotes if it is text. */
  public static String show(@Nullable Object value) {
    return switch (value) {
      case null -> "missing";
      case String text -> '"' + shorten(text) + '"';
      default -> shorten(value.toString());
    };
  }

  public static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= QUOTED_CHARS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARS)) + "...";
  }
}
