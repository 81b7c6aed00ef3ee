package dev.heaplab.service.upgrade.v5;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The last value of each flag in pasted text, and which flags have been asked for. */
final class Flags {
  private static final Pattern TABLE_ROW =
      Pattern.compile("(?m)^ *+\\w++ ++(\\w++) ++:?= ?(\\S*+) ++\\{[^\\n]*}[ \\t]*$");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![-\\w.:])(\\w++)=[\"']?([\\w.]{1,30}+)(?![^\\s\"';])");
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(\\w++)(?::?[-=]([\\w.]++))?}|\\$\\((\\w++)\\)|\\$(\\w++)|%(\\w++)%");
  private static final Pattern OPTION =
      Pattern.compile("-X(mx|ms|mn)(.*)|-XX:([+-])(\\w+)|-XX:(\\w+)=(.*)", Pattern.DOTALL);
  private static final Pattern NUMBER =
      Pattern.compile("(?:0x(\\p{XDigit}{1,16})|(\\d{1,19}))([kmgt]?)");
  private static final Map<String, List<String>> SHORT_SIZES =
      Map.of(
          "mx", List.of("MaxHeapSize"),
          "ms", List.of("InitialHeapSize", "MinHeapSize"),
          "mn", List.of("NewSize", "MaxNewSize"));
  private static final int MAX_CHARS = 1 << 19;
  private static final long USUAL_MAX_BYTES = 130_862_280;

  /** A Boolean for a switch, and otherwise text. */
  private record Value(Object written, List<Option> sources) {}

  private final List<Option> options;
  private final Map<String, Value> values = new HashMap<>();
  private final Set<String> onCommandLine = new HashSet<>();
  private final Set<String> askedFor = new HashSet<>();

  Flags(String text) {
    options = options(text);
    options.stream()
        .filter(option -> option.reach().compareTo(Option.Reach.ENVIRONMENT) <= 0)
        .forEach(this::read);
    Value never = values.get("NeverTenure");
    if (never != null && never.written().equals(true)) {
      values.put("TargetSurvivorRatio", new Value("100", never.sources()));
    }
    sizeByRam();
  }

  private static List<Option> options(String text) {
    int end = Math.max(text.lastIndexOf(' ', MAX_CHARS), text.lastIndexOf('\n', MAX_CHARS));
    String ascii =
        (text.length() > MAX_CHARS ? text.substring(0, Math.max(0, end)) : text)
            .replaceAll("\\r\\n?", "\n")
            .replaceAll("[\\p{Zs}\\p{Cf}\\x00]", " ")
            .replaceAll("[\\u201C\\u201D]", "\"")
            .replaceAll("[\\u2018\\u2019]", "'")
            .replaceAll("[\\u2010-\\u2014\\u2212]", "-");
    String plain = TABLE_ROW.matcher(ascii).replaceAll(Flags::asOption);
    Map<String, String> variables = new HashMap<>();
    ASSIGNMENT.matcher(plain).results().forEach(set -> variables.put(set.group(1), set.group(2)));
    return Stream.of(false, true)
        .map(inProperties -> new CommandLine(Words.of(plain, inProperties)).options())
        .filter(found -> found.stream().anyMatch(option -> option.text().startsWith("-X")))
        .findFirst()
        .orElseGet(() -> new CommandLine(Words.of(plain, false)).options())
        .stream()
        .map(option -> option.text().startsWith("-D") ? option : expand(option, variables))
        .toList();
  }

  private static String asOption(MatchResult row) {
    String option =
        switch (row.group(2)) {
          case "true" -> "-XX:+" + row.group(1);
          case "false" -> "-XX:-" + row.group(1);
          default -> "-XX:" + row.group(1) + "=" + row.group(2);
        };
    return row.group().contains("{default}") ? "" : Matcher.quoteReplacement(option);
  }

  private static Option expand(Option option, Map<String, String> variables) {
    String expanded =
        VARIABLE
            .matcher(option.text())
            .replaceAll(
                use ->
                    Matcher.quoteReplacement(
                        variables.getOrDefault(
                            use.group().replaceAll("^\\W+|(?<=\\w)\\W.*", ""),
                            use.group(2) == null ? use.group() : use.group(2))));
    return new Option(expanded, option.position(), option.reach());
  }

  private void read(Option option) {
    Matcher parts = OPTION.matcher(option.text());
    if (!parts.matches()) {
      return;
    }
    if (parts.group(1) != null) {
      requireNonNull(SHORT_SIZES.get(parts.group(1)))
          .forEach(flag -> set(flag, parts.group(2), option));
      return;
    }
    String flag = parts.group(3) == null ? parts.group(5) : parts.group(4);
    Object value = parts.group(3) == null ? parts.group(6) : parts.group(3).equals("+");
    set(flag, value, option);
    if (flag.equals("MaxTenuringThreshold")) {
      values.remove("NeverTenure");
    } else if (flag.equals("AlwaysTenure") && value.equals(true)) {
      values.remove("NeverTenure");
      set("MaxTenuringThreshold", "0", option);
    } else if (flag.equals("NeverTenure") && value.equals(true)) {
      set("MaxTenuringThreshold", "16", option);
    }
  }

  private void set(String flag, Object value, Option option) {
    if (!value.toString().matches("(?s)[$%{@].*")) {
      values.put(flag, new Value(value, List.of(option)));
      if (option.reach() == Option.Reach.COMMAND_LINE || !option.text().startsWith("-XX")) {
        onCommandLine.add(flag);
      }
    }
  }

  private void sizeByRam() {
    List<Option> sources = new ArrayList<>();
    long ram = noting("MaxRAM", sources).orElse(0L);
    if (ram > 0 && !values.containsKey("MaxHeapSize")) {
      List<Option> from = new ArrayList<>(sources);
      long bytes = share(ram, "MinRAMPercentage", 50, from);
      if (bytes >= USUAL_MAX_BYTES) {
        bytes = Math.max(USUAL_MAX_BYTES, share(ram, "MaxRAMPercentage", 25, from));
      }
      long limit = noting("ErgoHeapSizeLimit", from).orElse(0L);
      long floor = noting("InitialHeapSize", from).or(() -> noting("MinHeapSize", from)).orElse(0L);
      putRounded("MaxHeapSize", Math.max(limit == 0 ? bytes : Math.min(bytes, limit), floor), from);
    }
    if (ram > 0 && number("InitialHeapSize").orElse(0L) == 0) {
      long bytes = share(ram, "InitialRAMPercentage", 1.5625, sources);
      bytes = Math.max(bytes, number("NewSize").orElse(1_363_144L) + 5_452_592);
      bytes = Math.max(bytes, number("MinHeapSize").orElse(0L));
      putRounded("InitialHeapSize", Math.min(bytes, number("MaxHeapSize").orElse(bytes)), sources);
    }
  }

  private void putRounded(String flag, long bytes, List<Option> sources) {
    long unit = 4096 * Math.clamp(number("GCCardSizeInBytes").orElse(512L), 32L, 1024L);
    long rounded = Math.ceilDiv(Math.min(bytes, Long.MAX_VALUE / 2), unit) * unit;
    values.put(flag, new Value(Long.toString(rounded), sources));
  }

  private long share(long ram, String flag, double usualPercent, List<Option> sources) {
    Value value = values.get(flag);
    String text = value == null ? "" : value.written().toString();
    if (!text.matches("\\d{1,3}(\\.\\d{0,20})?([eE][-+]?\\d)?") || Double.parseDouble(text) > 100) {
      return (long) (ram * usualPercent / 100);
    }
    sources.addAll(requireNonNull(value).sources());
    return (long) (ram * Double.parseDouble(text) / 100);
  }

  private Optional<Long> noting(String flag, List<Option> sources) {
    Optional<Long> number = number(flag);
    number.ifPresent(_ -> sources.addAll(requireNonNull(values.get(flag)).sources()));
    return number;
  }

  /** A Boolean or a Long, or the text of a malformed value. This is no use of the flag. */
  Optional<Object> peek(String flag) {
    return Optional.ofNullable(values.get(flag))
        .map(Value::written)
        .map(value -> size(value.toString()).map(Object.class::cast).orElse(value));
  }

  /** Nor is this. */
  Optional<Long> number(String flag) {
    return peek(flag).filter(Long.class::isInstance).map(Long.class::cast);
  }

  Optional<Object> use(String flag) {
    askedFor.add(flag);
    return peek(flag);
  }

  void forget(String flag) {
    askedFor.remove(flag);
  }

  boolean isOnCommandLine(String flag) {
    return onCommandLine.contains(flag);
  }

  static Optional<Long> size(String text) {
    Matcher size = NUMBER.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    BigInteger count =
        size.group(1) == null ? new BigInteger(size.group(2)) : new BigInteger(size.group(1), 16);
    int shift = size.group(3).isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(size.group(3)));
    return Optional.of(count.shiftLeft(shift))
        .filter(bytes -> bytes.bitLength() < Long.SIZE)
        .map(BigInteger::longValue);
  }

  List<String> used() {
    return inOrder(
        askedFor.stream()
            .flatMap(flag -> Stream.ofNullable(values.get(flag)))
            .flatMap(value -> value.sources().stream()));
  }

  List<String> unused() {
    Set<String> used = Set.copyOf(used());
    return inOrder(options.stream().filter(option -> !used.contains(option.text())));
  }

  private static List<String> inOrder(Stream<Option> options) {
    return options
        .sorted(Comparator.comparingInt(Option::position))
        .map(Option::text)
        .distinct()
        .toList();
  }
}
