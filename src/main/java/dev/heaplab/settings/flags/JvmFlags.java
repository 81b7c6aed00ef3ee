package dev.heaplab.settings.flags;

import static java.util.Objects.requireNonNull;

import dev.heaplab.settings.Sizes;
import dev.heaplab.settings.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that pasted options give HotSpot's flags. What they mean is up to each plan. */
public final class JvmFlags {
  private static final Pattern SHORT_SIZE = Pattern.compile("-X(mx|ms|mn)(.*)", Pattern.DOTALL);
  private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");
  private static final Pattern VALUE = Pattern.compile("-XX:(\\w+)=(.*)", Pattern.DOTALL);

  /** The last value of each flag, as the JVM takes it: a Boolean for a switch, or else its text. */
  private final Map<String, Object> values = new HashMap<>();

  private final List<String> unreadFiles = new ArrayList<>();
  private final boolean pasted;

  public JvmFlags(@Nullable String text) {
    pasted = text != null;
    if (text != null) {
      CommandLine.options(text).forEach(this::read);
    }
  }

  private void read(String option) {
    Matcher shortSize = SHORT_SIZE.matcher(option);
    Matcher onOff = SWITCH.matcher(option);
    Matcher value = VALUE.matcher(option);
    if (shortSize.matches()) {
      Sizes.parse("jvmFlags -X" + shortSize.group(1), shortSize.group(2));
      List<String> names =
          switch (shortSize.group(1)) {
            case "mx" -> List.of("MaxHeapSize");
            case "ms" -> List.of("InitialHeapSize");
            default -> List.of("NewSize", "MaxNewSize");
          };
      names.forEach(name -> values.put(name, shortSize.group(2)));
    } else if (onOff.matches()) {
      values.put(onOff.group(2), onOff.group(1).equals("+"));
      readTenuringSwitch(option);
    } else if (value.matches()) {
      values.put(value.group(1), value.group(2));
    }
    if (option.startsWith("@")
        || option.startsWith("-XX:Flags=")
        || option.startsWith("-XX:VMOptionsFile=")) {
      unreadFiles.add(option);
    }
  }

  private void readTenuringSwitch(String option) {
    if (option.equals("-XX:+AlwaysTenure")) {
      values.put("MaxTenuringThreshold", "0");
    } else if (option.equals("-XX:+NeverTenure")) {
      values.put("MaxTenuringThreshold", "16");
      values.put("TargetSurvivorRatio", "100");
    }
  }

  /** Whether the request had any text to read. */
  public boolean werePasted() {
    return pasted;
  }

  /** The options that name a file of more options. */
  public List<String> unreadFiles() {
    return unreadFiles;
  }

  /** A Boolean for a switch, and otherwise a Long. */
  public Optional<Object> value(String flag) {
    return Optional.ofNullable(values.get(flag))
        .map(value -> value instanceof String text ? Sizes.parse(field(flag), text) : value);
  }

  public Optional<Long> number(String flag) {
    return value(flag).map(value -> ValueType.WHOLE.read(field(flag), value));
  }

  public boolean isOn(String flag) {
    return Boolean.TRUE.equals(values.get(flag));
  }

  /** The option that gave a flag its value. */
  public String asPasted(String flag) {
    return spell(flag, requireNonNull(values.get(flag)));
  }

  /** The option that gives a flag a value. */
  public static String spell(String flag, Object value) {
    return value instanceof Boolean on
        ? "-XX:" + (on ? "+" : "-") + flag
        : "-XX:" + flag + "=" + value;
  }

  private static String field(String flag) {
    return "jvmFlags -XX:" + flag;
  }
}
