package dev.heaplab.hotspot.flags;

import static java.util.Objects.requireNonNull;

import dev.heaplab.settings.Spelling;
import dev.heaplab.settings.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values that pasted options give HotSpot's flags. What they mean is up to each plan, and a
 * flag counts as used once a plan has asked for it.
 */
public final class JvmFlags {
  private static final Pattern SHORT_SIZE = Pattern.compile("-X(mx|ms|mn)(.*)", Pattern.DOTALL);
  private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");
  private static final Pattern VALUE = Pattern.compile("-XX:(\\w+)=(.*)", Pattern.DOTALL);
  private static final Pattern PLACEHOLDER = Pattern.compile("[$%{@].*", Pattern.DOTALL);
  private static final Map<String, List<String>> SHORT_SIZES =
      Map.of(
          "mx", List.of("MaxHeapSize"),
          "ms", List.of("InitialHeapSize", "MinHeapSize"),
          "mn", List.of("NewSize", "MaxNewSize"));
  private static final int MAX_DOUBTS = 20;

  private final PastedText pasted;

  /** The last value of each flag, as the JVM takes it. */
  private final Map<String, FlagValue> values = new HashMap<>();

  private final Set<String> onCommandLine = new HashSet<>();
  private final Set<String> askedFor = new HashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();

  public JvmFlags(PastedText pasted) {
    this.pasted = pasted;
    pasted.doubts().forEach(this::doubt);
    for (Option option : pasted.options()) {
      if (option.reachesJvm()) {
        read(option);
      } else if (option.reach() == Option.Reach.PROGRAM && !option.isProperty()) {
        doubt(
            option, "follows the main class or jar, so it goes to the program and not to the JVM");
      }
    }
    FlagValue never = values.get("NeverTenure");
    if (never != null && never.written().equals(true)) {
      // No survivor space is ever too full for such a JVM.
      values.put("TargetSurvivorRatio", new FlagValue("100", never.field(), never.sources()));
    }
    values.forEach(this::checkPercentage);
    RamSizing.complete(values);
  }

  public static JvmFlags none() {
    return new JvmFlags(new PastedText(null));
  }

  private void read(Option option) {
    String text = option.text();
    Matcher shortSize = SHORT_SIZE.matcher(text);
    Matcher onOff = SWITCH.matcher(text);
    Matcher value = VALUE.matcher(text);
    if (shortSize.matches()) {
      for (String flag : requireNonNull(SHORT_SIZES.get(shortSize.group(1)))) {
        set(flag, shortSize.group(2), "-X" + shortSize.group(1), option);
      }
    } else if (onOff.matches()) {
      setByName(onOff.group(2), onOff.group(1).equals("+"), option);
    } else if (value.matches()) {
      setByName(value.group(1), value.group(2), option);
    } else if (text.regionMatches(true, 0, "-X", 0, 2) && !KnownFlags.isExtraOption(text)) {
      doubt(option, "is not written as a JVM's flags are, and was not used");
    }
  }

  private void setByName(String flag, Object value, Option option) {
    String field = "-XX:" + flag;
    set(flag, value, field, option);
    if (flag.equals("Flags") || flag.equals("VMOptionsFile")) {
      doubt(PastedText.notRead(option.text()));
    } else if (flag.equals("MaxTenuringThreshold")) {
      values.remove("NeverTenure");
    } else if (flag.equals("AlwaysTenure") && value.equals(true)) {
      values.remove("NeverTenure");
      set("MaxTenuringThreshold", "0", field, option);
    } else if (flag.equals("NeverTenure") && value.equals(true)) {
      set("MaxTenuringThreshold", "16", field, option);
    } else if (!KnownFlags.isFlag(flag) && doubts.size() < MAX_DOUBTS) {
      doubt(
          option,
          "is not a flag of JDK "
              + CommandLine.JAVA_VERSION
              + KnownFlags.nearest(flag).map(near -> " (did you mean " + near + "?)").orElse("")
              + ", and was not used");
    }
  }

  private void set(String flag, Object value, String field, Option option) {
    if (value instanceof String text && PLACEHOLDER.matcher(text).matches()) {
      doubt(option, "has a variable that the text does not set, and was not used");
    } else {
      values.put(flag, new FlagValue(value, field, List.of(option)));
      if (option.reach() == Option.Reach.COMMAND_LINE || !option.text().startsWith("-XX")) {
        onCommandLine.add(flag);
      }
    }
  }

  private void checkPercentage(String flag, FlagValue value) {
    if (flag.endsWith("RAMPercentage") && !RamSizing.isPercentage(value)) {
      doubt(value.sources().getFirst(), "is not a percentage, and was not used");
    }
  }

  private void doubt(Option option, String problem) {
    doubt(Spelling.shorten(option.text()) + " " + problem);
  }

  private void doubt(String doubt) {
    if (doubts.size() < MAX_DOUBTS) {
      doubts.add(doubt);
    }
  }

  /** Whether the request had any text to read. */
  public boolean werePasted() {
    return pasted.text() != null;
  }

  /** What could not be read, or may have been misread. */
  public List<String> doubts() {
    return new ArrayList<>(doubts);
  }

  /** A Boolean for a switch, and otherwise a Long. Refuses any other value. */
  public Optional<Object> value(String flag) {
    askedFor.add(flag);
    return Optional.ofNullable(values.get(flag)).map(FlagValue::require);
  }

  public Optional<Long> number(String flag) {
    return value(flag).map(value -> ValueType.WHOLE.read("jvmFlags -XX:" + flag, value));
  }

  public boolean isOn(String flag) {
    askedFor.add(flag);
    return peek(flag).equals(Optional.of(true));
  }

  /** As {@link #value}, but is no use of the flag, and gives a malformed value as its text. */
  public Optional<Object> peek(String flag) {
    return Optional.ofNullable(values.get(flag))
        .map(value -> value.parsed().orElse(value.written()));
  }

  /**
   * Whether HotSpot counts a flag as set on the command line, which some of its rules ask. It does
   * not if the flag is only in {@code JAVA_TOOL_OPTIONS} or {@code _JAVA_OPTIONS}, as {@code -XX}.
   */
  public boolean isOnCommandLine(String flag) {
    return onCommandLine.contains(flag);
  }

  /** Counts a flag as used or not, whoever has asked for it. */
  public void setUsed(String flag, boolean used) {
    if (used) {
      askedFor.add(flag);
    } else {
      askedFor.remove(flag);
    }
  }

  /** The options that gave a value to a flag that has been asked for, as they were pasted. */
  public List<String> used() {
    return inOrder(usedOptions().stream());
  }

  /** All other options. */
  public List<String> unused() {
    Set<String> used = Set.copyOf(used());
    return inOrder(pasted.options().stream().filter(option -> !used.contains(option.text())));
  }

  private Set<Option> usedOptions() {
    return values.entrySet().stream()
        .filter(flag -> askedFor.contains(flag.getKey()))
        .flatMap(flag -> flag.getValue().sources().stream())
        .collect(Collectors.toSet());
  }

  private static List<String> inOrder(Stream<Option> options) {
    return options
        .sorted(Comparator.comparingInt(Option::position))
        .map(Option::text)
        .distinct()
        .toList();
  }

  /** The option that gave a flag its value, short enough for a message. */
  public String asPasted(String flag) {
    return Spelling.shorten(requireNonNull(values.get(flag)).sources().getFirst().text());
  }

  /** The option that gives a flag a value. */
  public static String spell(String flag, Object value) {
    return value instanceof Boolean on
        ? "-XX:" + (on ? "+" : "-") + flag
        : "-XX:" + flag + "=" + value;
  }
}
