package dev.heaplab.hotspot.flags;

import static java.util.Objects.requireNonNull;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Sizes;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that pasted options give HotSpot's flags. What they mean is up to the ergonomics and
 * each plan, and a flag counts as used once one of those has asked for it.
 */
public final class JvmFlags {
  /** For a refusal of text that does not settle what a JVM gets. */
  static final String WHERE_TO_LOOK =
      "`jcmd PID VM.flags`, a GC log or a recording says what the JVM really got";

  /** Stands for {@code -Xshare}, which has no flag of its own in newer JDKs. */
  public static final String CLASS_SHARING = "UseSharedSpaces";

  private static final Pattern SHORT_SIZE = Pattern.compile("-X(mx|ms|mn)(.*)", Pattern.DOTALL);
  private static final Pattern FREE_SHARE = Pattern.compile("-X(min|max)f(\\d?\\.?\\d{1,9})");
  private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");
  private static final Pattern VALUE = Pattern.compile("-XX:(\\w+)\\+?=(.*)", Pattern.DOTALL);
  private static final Map<String, List<String>> SHORT_SIZES =
      Map.of(
          "mx", List.of("MaxHeapSize"),
          "ms", List.of("InitialHeapSize", "MinHeapSize"),
          "mn", List.of("NewSize", "MaxNewSize"));

  /** A listing has these because the JVM derived them, and not because anyone gave them. */
  private static final List<String> DERIVED =
      List.of(
          "G1EagerReclaimRemSetThreshold",
          "GCDrainStackTargetSize",
          "GCPauseIntervalMillis",
          "OldSize");

  private final @Nullable String text;
  private final int jdk;
  private final List<Option> options;
  private final List<ProductSizes.Size> productSizes;
  private final List<Assignment> assignments;

  /** The last value of each flag, as the JVM takes it. */
  private final Map<String, FlagValue> values = new LinkedHashMap<>();

  private final Set<String> onCommandLine = new HashSet<>();
  private final Set<String> askedFor = new HashSet<>();
  private final boolean isListing;

  /** {@code text} is null if the request has none. Call {@link #requireJvmStarts} before use. */
  public JvmFlags(@Nullable String text, int jdk) {
    this.text = text;
    this.jdk = jdk;
    PastedText pasted = text == null ? PastedText.NONE : PastedText.read(text, jdk);
    options = pasted.options();
    productSizes = pasted.productSizes();
    assignments =
        options.stream().filter(Option::reachesJvm).flatMap(JvmFlags::assignmentsOf).toList();
    assignments.forEach(this::assign);
    if (isSwitched("NeverTenure", true)) {
      // No survivor space is ever too full for such a JVM.
      values.put("TargetSurvivorRatio", new FlagValue("100", sourceOf("NeverTenure")));
    }
    isListing =
        (has("SoftMaxHeapSize") && has("MinHeapDeltaBytes"))
            || (has("PrintCommandLineFlags") && has("MinHeapSize"));
    if (isListing) {
      DERIVED.forEach(values::remove);
    }
  }

  private static Stream<Assignment> assignmentsOf(Option option) {
    Matcher shortSize = SHORT_SIZE.matcher(option.text());
    Matcher freeShare = FREE_SHARE.matcher(option.text());
    Matcher onOff = SWITCH.matcher(option.text());
    Matcher value = VALUE.matcher(option.text());
    List<String> flags = List.of();
    Object written = "";
    if (shortSize.matches()) {
      flags = requireNonNull(SHORT_SIZES.get(shortSize.group(1)));
      written = shortSize.group(2);
    } else if (freeShare.matches()) {
      flags = List.of(freeShare.group(1).equals("min") ? "MinHeapFreeRatio" : "MaxHeapFreeRatio");
      written = new BigDecimal(freeShare.group(2)).movePointRight(2).toBigInteger().toString();
    } else if (option.text().startsWith("-Xshare:")) {
      flags = List.of(CLASS_SHARING);
      written = !option.text().equals("-Xshare:off");
    } else if (onOff.matches()) {
      flags = List.of(onOff.group(2));
      written = onOff.group(1).equals("+");
    } else if (value.matches()) {
      flags = List.of(value.group(1));
      written = value.group(2);
    }
    FlagValue given = new FlagValue(written, option);
    return flags.stream().map(flag -> new Assignment(flag, given));
  }

  private void assign(Assignment next) {
    Option option = next.option();
    values.put(next.flag(), next.value());
    if (option.reach() == Option.Reach.COMMAND_LINE || !option.text().startsWith("-XX")) {
      onCommandLine.add(next.flag());
    }
    boolean isOn = next.value().written().equals(true);
    if (next.flag().equals("MaxTenuringThreshold")) {
      values.remove("NeverTenure");
    } else if (isOn && next.flag().equals("AlwaysTenure")) {
      values.remove("NeverTenure");
      values.put("MaxTenuringThreshold", new FlagValue("0", option));
    } else if (isOn && next.flag().equals("NeverTenure")) {
      values.put("MaxTenuringThreshold", new FlagValue("16", option));
    }
  }

  /** Refuses what the JDK refuses as it reads its options, one by one. */
  public void requireJvmStarts() {
    boolean lenient = isSwitched("IgnoreUnrecognizedVMOptions", true);
    Map<String, Object> sofar = new HashMap<>();
    for (Assignment each : assignments) {
      String name = each.flag();
      FlagValue value = each.value();
      KnownFlags.Flag flag = KnownFlags.find(name, jdk).orElse(null);
      if (name.equals("Flags") || name.equals("VMOptionsFile")) {
        throw PastedText.notRead(value.shown());
      } else if (flag == null && !lenient && !isAnotherBuildsOwn(name)) {
        throw KnownFlags.unknown(name, value, jdk);
      } else if (flag == null || isPassedOver(flag, each.option())) {
        values.remove(name);
      } else {
        flag.check(name, value);
        String key = flag.key().orElse(null);
        if (key != null && !isListing && !Boolean.TRUE.equals(sofar.get(key))) {
          throw KnownFlags.wouldNotStart(value, spell(key, true) + " must come before it");
        }
        sofar.put(name, value.written());
      }
    }
    for (Option option : options) {
      if (option.reachesJvm() && !lenient && isMalformed(option)) {
        throw KnownFlags.wouldNotStart(
            new FlagValue("", option), "it is not written as HotSpot's options are");
      }
    }
  }

  /** A JVM that lists a flag has it, as one of another vendor or platform may. */
  private boolean isAnotherBuildsOwn(String name) {
    return isListing && KnownFlags.jdksWith(name).isEmpty();
  }

  private static boolean isPassedOver(KnownFlags.Flag flag, Option option) {
    return flag.type() == KnownFlags.Type.IGNORED && option.text().startsWith("-XX:");
  }

  private static boolean isMalformed(Option option) {
    return option.text().equals("-Xmn0")
        || (option.text().regionMatches(true, 0, "-X", 0, 2)
            && assignmentsOf(option).findAny().isEmpty()
            && !KnownFlags.isExtraOption(option.text()));
  }

  public @Nullable String text() {
    return text;
  }

  /** Whether the request had any text to read. Without, it stands for no JVM in particular. */
  public boolean werePasted() {
    return text != null;
  }

  /** Whether this is a JVM's own list of its flags, with the values that it derived. */
  public boolean isListing() {
    return isListing;
  }

  /** Neither this nor the next counts as a use of the flag. */
  public boolean has(String flag) {
    return values.containsKey(flag);
  }

  public boolean isSwitched(String flag, boolean on) {
    FlagValue value = values.get(flag);
    return value != null && value.written().equals(on);
  }

  /** A Boolean for a switch, and otherwise a Long. */
  public Optional<Object> value(String flag) {
    return read(flag)
        .map(value -> value.written() instanceof Boolean on ? on : value.whole().orElseThrow());
  }

  public Optional<Long> number(String flag) {
    return read(flag).flatMap(FlagValue::whole);
  }

  public Optional<Double> real(String flag) {
    return read(flag).flatMap(FlagValue::real);
  }

  public boolean isOn(String flag) {
    return value(flag).equals(Optional.of(true));
  }

  /** For a flag that has had its effect without its value being asked for. */
  public void use(String flag) {
    read(flag);
  }

  private Optional<FlagValue> read(String flag) {
    askedFor.add(flag);
    FlagValue value = values.get(flag);
    if (value != null && value.isPlaceholder()) {
      throw refusal(
          "has %s, with a variable that the text does not set; put its value in. %s"
              .formatted(value.shown(), WHERE_TO_LOOK));
    }
    if (value != null && value.source() != null) {
      Doubts.requireSettled(new Assignment(flag, value), assignments);
    }
    return Optional.ofNullable(value);
  }

  /** For a request whose size comes from the text. */
  public void requireNoOtherSize() {
    Optional<Long> max = number("MaxHeapSize");
    Doubts.requireNoOtherSize(productSizes, max, max.map(_ -> shown("MaxHeapSize")));
  }

  /**
   * Whether HotSpot counts a flag as set on the command line, which some of its rules ask. It does
   * not if the flag is only in {@code JAVA_TOOL_OPTIONS} or {@code _JAVA_OPTIONS}, as {@code -XX}.
   */
  public boolean isOnCommandLine(String flag) {
    return has(flag) && onCommandLine.contains(flag);
  }

  /** Whether a pasted option, and no field, gave the flag its value. */
  public boolean isPasted(String flag) {
    return has(flag) && sourceOf(flag) != null;
  }

  /** Gives flags the value of a field, which wins over whatever was pasted. */
  public void override(long value, String... flags) {
    for (String flag : flags) {
      values.put(flag, new FlagValue(Long.toString(value), null));
      onCommandLine.add(flag);
    }
  }

  /** For a flag that the JVM passes over. */
  public void drop(String flag) {
    values.remove(flag);
  }

  /** Refuses any of these flags that does not have its default. */
  public void refuseUnmodelled(Collection<String> flags) {
    for (String name : flags) {
      if (has(name)
          && !KnownFlags.find(name, jdk).orElseThrow().isUsual(read(name).orElseThrow())) {
        throw notModelled(name);
      }
    }
  }

  public InvalidSettingException notModelled(String flag) {
    return refusal(
        "has %s, which changes what the collector does and is not modelled; remove it to simulate the JVM without it"
            .formatted(shown(flag)));
  }

  public InvalidSettingException wouldNotStart(String flag, String why) {
    return KnownFlags.wouldNotStart(requireNonNull(values.get(flag)), why);
  }

  /** The message is {@code "jvmFlags " + problem}. */
  public static InvalidSettingException refusal(String problem) {
    return new InvalidSettingException("jvmFlags", problem);
  }

  /** The option that gave a flag its value, short enough for a message. */
  public String shown(String flag) {
    return requireNonNull(values.get(flag)).shown();
  }

  private @Nullable Option sourceOf(String flag) {
    return requireNonNull(values.get(flag)).source();
  }

  /** The first flag that follows the main class or the jar, and so never reaches the JVM. */
  public Optional<String> misplaced() {
    return options.stream()
        .filter(option -> option.reach() == Option.Reach.PROGRAM && !option.isProperty())
        .map(Option::shown)
        .findFirst();
  }

  /** The options that gave a value to a flag that has been asked for, as they were pasted. */
  public List<String> used() {
    return inOrder(
        askedFor.stream().filter(this::has).flatMap(flag -> Stream.ofNullable(sourceOf(flag))));
  }

  /** All other options. */
  public List<String> unused() {
    Set<String> used = Set.copyOf(used());
    return inOrder(options.stream().filter(option -> !used.contains(option.text())));
  }

  /** The options that reach the JVM and set none of these flags, in the JVM's order. */
  public List<String> otherThan(Set<String> flags) {
    Set<Option> setting =
        assignments.stream()
            .filter(each -> flags.contains(each.flag()))
            .map(Assignment::option)
            .collect(Collectors.toSet());
    return options.stream()
        .filter(option -> option.reachesJvm() && !setting.contains(option))
        .map(Option::text)
        .toList();
  }

  private static List<String> inOrder(Stream<Option> options) {
    return options
        .sorted(Comparator.comparingInt(Option::position))
        .map(Option::text)
        .distinct()
        .toList();
  }

  /** The option that gives a flag a value. */
  public static String spell(String flag, Object value) {
    return value instanceof Boolean on
        ? "-XX:" + (on ? "+" : "-") + flag
        : "-XX:" + flag + "=" + value;
  }

  public static String spellSize(String flag, long bytes) {
    return spell(flag, Sizes.spell(bytes));
  }

  /** The option that a JDK must be given before it takes a flag, if the flag is locked. */
  public static Optional<String> keyTo(String flag, int jdk) {
    return KnownFlags.find(flag, jdk).flatMap(KnownFlags.Flag::key).map(key -> spell(key, true));
  }
}
