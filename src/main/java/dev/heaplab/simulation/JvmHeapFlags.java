package dev.heaplab.simulation;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.memory.InvalidSettingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a JVM's options say about its heap, with HotSpot's defaults for what they leave out. */
final class JvmHeapFlags {
  private static final Pattern SHORT_SIZE = Pattern.compile("-X(mx|ms|mn)(.*)", Pattern.DOTALL);
  private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");
  private static final Pattern VALUE = Pattern.compile("-XX:(\\w+)=(.*)", Pattern.DOTALL);
  private static final List<String> OTHER_COLLECTORS =
      List.of(
          "UseG1GC",
          "UseParallelGC",
          "UseParallelOldGC",
          "UseZGC",
          "UseShenandoahGC",
          "UseConcMarkSweepGC",
          "UseParNewGC",
          "UseEpsilonGC");

  /**
   * Flags that change the answer unless they have this value, and what is simulated in their place.
   */
  private record Unmodelled(String flag, String harmlessValue, String instead) {}

  private static final List<Unmodelled> UNMODELLED =
      List.of(
          new Unmodelled("UseCompressedOops", "+", "4-byte references"),
          new Unmodelled("UseCompressedClassPointers", "+", "12-byte or compact headers"),
          new Unmodelled("ObjectAlignmentInBytes", "8", "8-byte alignment"),
          new Unmodelled(
              "PretenureSizeThreshold", "0", "allocation in eden for every object that fits"),
          new Unmodelled(
              "MarkSweepAlwaysCompactCount",
              "4",
              "a complete compaction at every fourth full collection"),
          new Unmodelled("PromotedPadding", "3", "a padding of 3"),
          new Unmodelled("UseTLAB", "-", "allocation without TLABs"));

  /** The last value of each flag, as the JVM takes it; a switch is "+" or "-". */
  private final Map<String, String> values = new HashMap<>();

  private final Consumer<String> warnings;

  private JvmHeapFlags(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Reads pasted options, if any. {@code explicitSize} is the request's own size, which wins. */
  static JvmHeapFlags of(
      @Nullable String pasted, @Nullable Long explicitSize, Consumer<String> warnings) {
    JvmHeapFlags flags = new JvmHeapFlags(warnings);
    if (pasted != null) {
      CommandLine.options(pasted).forEach(flags::read);
      flags.warnOfSizing(explicitSize);
      flags.warnOfUnmodelled();
    }
    return flags;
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
      values.put(onOff.group(2), onOff.group(1));
      readTenuringSwitch(option);
    } else if (value.matches()) {
      values.put(value.group(1), value.group(2));
    }
    if (option.startsWith("@")
        || option.startsWith("-XX:Flags=")
        || option.startsWith("-XX:VMOptionsFile=")) {
      warnings.accept(
          "jvmFlags: the options in " + option + " were not read; paste that file's contents");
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

  private void warnOfSizing(@Nullable Long explicitSize) {
    if (maxHeapBytes().isEmpty() && explicitSize == null) {
      warnings.accept(
          "jvmFlags: there is no -Xmx, so a real JVM would size its heap from the machine's memory;"
              + " simulated a 96m heap");
    }
    long initial = size("InitialHeapSize").orElse(0L);
    if (maxHeapBytes().isPresent() && initial < maxHeapBytes().get()) {
      String given = initial == 0 ? "there is no -Xms" : "-Xms is below -Xmx";
      warnings.accept(
          "jvmFlags: "
              + given
              + ", so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms"
              + " were -Xmx");
    }
    if (size("NewSize").isPresent() && !size("NewSize").equals(size("MaxNewSize"))) {
      warnings.accept(
          "jvmFlags: NewSize is not MaxNewSize; simulated a young generation fixed at its largest"
              + " size");
    }
  }

  private void warnOfUnmodelled() {
    List<String> others = OTHER_COLLECTORS.stream().filter(this::isOn).toList();
    others.forEach(
        flag ->
            warnings.accept(
                "jvmFlags: -XX:+" + flag + " is not modelled; simulated the Serial collector"));
    if (others.isEmpty() && !isOn("UseSerialGC")) {
      warnings.accept(
          "jvmFlags: no collector is named, which usually means G1; simulated the Serial"
              + " collector");
    }
    for (Unmodelled flag : UNMODELLED) {
      String value = values.getOrDefault(flag.flag(), flag.harmlessValue());
      if (!value.equals(flag.harmlessValue())) {
        String spelled =
            value.equals("+") || value.equals("-")
                ? value + flag.flag()
                : flag.flag() + "=" + value;
        warnings.accept(
            "jvmFlags: -XX:" + spelled + " is not modelled; simulated " + flag.instead());
      }
    }
  }

  private boolean isOn(String flag) {
    return "+".equals(values.get(flag));
  }

  private Optional<Long> size(String flag) {
    return Optional.ofNullable(values.get(flag))
        .map(text -> Sizes.parse("jvmFlags -XX:" + flag, text));
  }

  private int number(String flag, int absent) {
    long value = size(flag).orElse((long) absent);
    InvalidSettingException.requireRange("jvmFlags -XX:" + flag, value, 0, Integer.MAX_VALUE);
    return (int) value;
  }

  Optional<Long> maxHeapBytes() {
    return size("MaxHeapSize");
  }

  long youngBytes(long heapBytes) {
    long byRatio = heapBytes / (number("NewRatio", 2) + 1L);
    return size("MaxNewSize").orElse(Math.max(byRatio, size("NewSize").orElse(0L)));
  }

  int cardSize() {
    return number("GCCardSizeInBytes", 512);
  }

  Optional<BarrierKind> barrier() {
    return isOn("UseCondCardMark") ? Optional.of(BarrierKind.CONDITIONAL_CARD) : Optional.empty();
  }

  boolean compactHeaders() {
    return isOn("UseCompactObjectHeaders");
  }

  int survivorRatio() {
    return number("SurvivorRatio", 8);
  }

  int maxTenuringThreshold() {
    return number("MaxTenuringThreshold", 15);
  }

  int targetSurvivorRatio() {
    return number("TargetSurvivorRatio", 50);
  }

  int deadRatio() {
    return number("MarkSweepDeadRatio", 5);
  }
}
