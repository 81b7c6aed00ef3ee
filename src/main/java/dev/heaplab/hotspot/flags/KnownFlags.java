package dev.heaplab.hotspot.flags;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The options that JDK 25 has, to tell a misspelt one from one that HeapLab does not need. */
final class KnownFlags {
  private static final int MAX_EDITS = 2;
  private static final Set<String> NAMES = load();
  private static final Pattern EXTRA_OPTION =
      Pattern.compile(
          "-X(batch|bootclasspath|check:|comp|debug|diag|dock:|future|int|log|maxf|minf|mixed"
              + "|noagent|noclassgc|rs|run|share:|showSettings|ss|startOnFirstThread|verify).*",
          Pattern.DOTALL);

  private KnownFlags() {}

  private static Set<String> load() {
    try (InputStream list = KnownFlags.class.getResourceAsStream("hotspot-flags.txt")) {
      String text = new String(requireNonNull(list).readAllBytes(), UTF_8);
      return new TreeSet<>(text.lines().filter(line -> !line.startsWith("#")).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean isFlag(String name) {
    return NAMES.contains(name);
  }

  /** A {@code -X} option that is neither a size nor a {@code -XX} flag. */
  static boolean isExtraOption(String option) {
    return EXTRA_OPTION.matcher(option).matches();
  }

  /** The flag that a name is most likely a slip for. */
  static Optional<String> nearest(String name) {
    return NAMES.stream()
        .filter(known -> Math.abs(known.length() - name.length()) <= MAX_EDITS)
        .filter(known -> edits(known, name) <= MAX_EDITS)
        .min(Comparator.comparingInt(known -> edits(known, name)));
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
}
