package dev.heaplab.check;

import dev.heaplab.memory.InvalidSettingException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one of a fixed set of names, in any letter case and with {@code -} or {@code _}. */
public final class Choice {
  private Choice() {}

  public static <T> T of(
      String field, @Nullable String given, List<T> options, Function<T, String> nameOf) {
    String wanted = given == null ? "" : given.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    List<String> names = options.stream().map(nameOf).toList();
    if (!names.contains(wanted)) {
      String found = given == null ? "missing" : '"' + given + '"';
      throw new InvalidSettingException(
          field, "is " + found + ", but must be one of " + String.join(", ", names));
    }
    return options.get(names.indexOf(wanted));
  }
}
