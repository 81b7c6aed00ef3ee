package dev.heaplab.hotspot.flags;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sizes that HotSpot gives a heap from {@code MaxRAM}, where no option states them. */
final class RamSizing {
  /**
   * The default of {@code MaxHeapSize}. A machine is small if half its memory is less than this.
   */
  private static final long USUAL_MAX_BYTES = 130_862_280;

  /**
   * A heap starts with room for both generations at their initial sizes, which default to these.
   */
  private static final long USUAL_NEW_BYTES = 1_363_144;

  private static final long USUAL_OLD_BYTES = 5_452_592;

  private static final int PAGE_BYTES = 4096;

  private final Map<String, FlagValue> values;
  private final List<Option> sources = new ArrayList<>();

  private RamSizing(Map<String, FlagValue> values) {
    this.values = values;
  }

  /** Adds {@code MaxHeapSize} and {@code InitialHeapSize} to the values, if they follow from it. */
  static void complete(Map<String, FlagValue> values) {
    if (!values.containsKey("MaxHeapSize")) {
      new RamSizing(values).addMaximum();
    }
    if (new RamSizing(values).number("InitialHeapSize").orElse(0L) == 0) {
      new RamSizing(values).addInitial();
    }
  }

  private void addMaximum() {
    long ram = number("MaxRAM").orElse(0L);
    if (ram > 0) {
      long bytes = share(ram, "MinRAMPercentage", 50);
      if (bytes >= USUAL_MAX_BYTES) {
        bytes = Math.max(USUAL_MAX_BYTES, share(ram, "MaxRAMPercentage", 25));
      }
      long limit = number("ErgoHeapSizeLimit").orElse(0L);
      bytes = limit == 0 ? bytes : Math.min(bytes, limit);
      long floor = number("InitialHeapSize").or(() -> number("MinHeapSize")).orElse(0L);
      put("MaxHeapSize", Math.max(bytes, floor));
    }
  }

  private void addInitial() {
    long ram = number("MaxRAM").orElse(0L);
    if (ram > 0) {
      long bytes = share(ram, "InitialRAMPercentage", 1.5625);
      List<Option> own = List.copyOf(sources);
      bytes = Math.max(bytes, number("NewSize").orElse(USUAL_NEW_BYTES) + USUAL_OLD_BYTES);
      bytes = Math.max(bytes, number("MinHeapSize").orElse(0L));
      bytes = Math.min(bytes, number("MaxHeapSize").orElse(bytes));
      sources.retainAll(own);
      put("InitialHeapSize", bytes);
    }
  }

  /** The heap is rounded up until its card table fills whole pages. */
  private void put(String flag, long bytes) {
    List<Option> used = List.copyOf(sources);
    long unit = PAGE_BYTES * Math.clamp(number("GCCardSizeInBytes").orElse(512L), 32L, 1024L);
    long rounded = Math.ceilDiv(Math.min(bytes, Long.MAX_VALUE / 2), unit) * unit;
    values.put(flag, new FlagValue(Long.toString(rounded), "-XX:MaxRAM", used));
  }

  private long share(long ram, String flag, double usualPercent) {
    double percent = usualPercent;
    FlagValue value = values.get(flag);
    if (value != null && isPercentage(value)) {
      percent = Double.parseDouble(value.written().toString());
      sources.addAll(value.sources());
    }
    return (long) (ram * percent / 100);
  }

  static boolean isPercentage(FlagValue value) {
    String text = value.written().toString();
    return text.matches("\\d{1,3}(\\.\\d{0,20})?([eE][-+]?\\d)?")
        && Double.parseDouble(text) <= 100;
  }

  private Optional<Long> number(String flag) {
    FlagValue value = values.get(flag);
    if (value != null && value.parsed().orElse(null) instanceof Long number) {
      sources.addAll(value.sources());
      return Optional.of(number);
    }
    return Optional.empty();
  }
}
