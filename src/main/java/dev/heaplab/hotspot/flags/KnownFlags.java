package dev.heaplab.hotspot.flags;

import static dev.heaplab.hotspot.flags.JvmFlags.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The options that each modelled JDK has, and the values that it takes for them. */
final class KnownFlags {
  private static final int MAX_EDITS = 2;
  private static final Map<Integer, Map<String, Flag>> BY_JDK = load();
  private static final Pattern EXTRA_OPTION =
      Pattern.compile(
          "-X(batch|bootclasspath|check:|comp|debug|diag|dock:|future|int|log|maxjitcodesize|mixed"
              + "|noagent|noclassgc|rs|run|share:|showSettings|ss|startOnFirstThread|verify"
              + "|X:StartFlightRecording|X:FlightRecorderOptions).*",
          Pattern.DOTALL);

  enum Type {
    SWITCH,
    WHOLE,
    REAL,
    TEXT,
    IGNORED
  }

  /**
   * @param kind {@code product}, or {@code experimental} or {@code diagnostic} for a locked one
   * @param usual its default, as it would be written
   * @param range {@code least..most}, either of which may be missing
   */
  record Flag(Type type, String kind, String usual, String range) {
    /** The switch that must come before it. */
    Optional<String> key() {
      return switch (kind) {
        case "experimental" -> Optional.of("UnlockExperimentalVMOptions");
        case "diagnostic" -> Optional.of("UnlockDiagnosticVMOptions");
        default -> Optional.empty();
      };
    }

    boolean isUsual(FlagValue value) {
      FlagValue byDefault = new FlagValue(usual, null);
      return switch (type) {
        case SWITCH, TEXT -> value.written().toString().equals(usual);
        case WHOLE -> value.whole().equals(byDefault.whole());
        case REAL -> value.real().equals(byDefault.real());
        case IGNORED -> true;
      };
    }

    void check(String name, FlagValue value) {
      boolean isSwitch = value.written() instanceof Boolean;
      if (type == Type.IGNORED || value.isPlaceholder()) {
        return;
      }
      if (isSwitch != (type == Type.SWITCH)) {
        throw wouldNotStart(
            value, isSwitch ? name + " takes a value" : "write -XX:+" + name + " or -XX:-" + name);
      }
      if (type == Type.WHOLE) {
        checkRange(
            value,
            value.whole().map(Long::doubleValue),
            "a whole number or a size such as 512k, 64m or 1g");
      } else if (type == Type.REAL) {
        checkRange(value, value.real(), "a number such as 75 or 62.5");
      }
    }

    private void checkRange(FlagValue value, Optional<Double> number, String expected) {
      double given =
          number.orElseThrow(() -> wouldNotStart(value, "the value must be " + expected));
      String least = range.substring(0, range.indexOf(".."));
      String most = range.substring(least.length() + "..".length());
      if ((!least.isEmpty() && given < Double.parseDouble(least))
          || (!most.isEmpty() && given > Double.parseDouble(most))) {
        throw wouldNotStart(
            value,
            "the value must be "
                + (most.isEmpty() ? "at least " + least : "from " + least + " to " + most));
      }
    }
  }

  private KnownFlags() {}

  private static Map<Integer, Map<String, Flag>> load() {
    Map<Integer, Map<String, Flag>> byJdk = new TreeMap<>();
    try (InputStream table = KnownFlags.class.getResourceAsStream("hotspot-flags.txt")) {
      new String(requireNonNull(table).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of((line + "  ").split(" ", -1)))
          .forEach(
              row -> {
                Type type = Type.valueOf(row.get(2).toUpperCase(Locale.ROOT));
                Flag flag = new Flag(type, row.get(3), row.get(4), row.get(5));
                for (String jdk : row.get(1).split(",", -1)) {
                  byJdk
                      .computeIfAbsent(Integer.valueOf(jdk), _ -> new TreeMap<>())
                      .put(row.getFirst(), flag);
                }
              });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return byJdk;
  }

  static Optional<Flag> find(String name, int jdk) {
    return Optional.ofNullable(requireNonNull(BY_JDK.get(jdk)).get(name));
  }

  /** An option that sets no flag which shapes a heap, and is not written as those are. */
  static boolean isExtraOption(String option) {
    return EXTRA_OPTION.matcher(option).matches();
  }

  static List<Integer> jdksWith(String name) {
    return BY_JDK.keySet().stream()
        .filter(jdk -> find(name, jdk).filter(flag -> flag.type() != Type.IGNORED).isPresent())
        .toList();
  }

  static InvalidSettingException unknown(String name, FlagValue value, int jdk) {
    String others = jdksWith(name).stream().map(String::valueOf).collect(joining(" or "));
    String hint =
        others.isEmpty()
            ? Spelling.nearest(name, requireNonNull(BY_JDK.get(jdk)).keySet(), MAX_EDITS)
                .map(near -> " (did you mean " + near + "?)")
                .orElse("")
            : " (if yours is JDK " + others + ", set jdk)";
    return wouldNotStart(value, "JDK " + jdk + " has no such flag" + hint);
  }

  static InvalidSettingException wouldNotStart(FlagValue value, String why) {
    return refusal("has " + value.shown() + ", with which a JVM would not start: " + why);
  }
}
