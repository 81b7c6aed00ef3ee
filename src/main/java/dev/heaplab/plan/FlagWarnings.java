package dev.heaplab.plan;

import dev.heaplab.settings.Resolver;
import dev.heaplab.settings.flags.JvmFlags;
import java.util.List;
import java.util.Optional;

/** Says where a simulation departs from the JVM that pasted flags describe. */
final class FlagWarnings {
  private static final List<String> COLLECTOR_FLAGS =
      List.of(
          "UseSerialGC",
          "UseG1GC",
          "UseParallelGC",
          "UseParallelOldGC",
          "UseZGC",
          "UseShenandoahGC",
          "UseConcMarkSweepGC",
          "UseParNewGC",
          "UseEpsilonGC");

  /**
   * A flag that changes the answer unless it has this value, and what is simulated in its place.
   */
  private record Unmodelled(String flag, Object harmlessValue, String instead) {}

  private static final List<Unmodelled> UNMODELLED =
      List.of(
          new Unmodelled("UseCompressedOops", true, "4-byte references"),
          new Unmodelled("UseCompressedClassPointers", true, "12-byte or compact headers"),
          new Unmodelled("ObjectAlignmentInBytes", 8L, "8-byte alignment"),
          new Unmodelled(
              "PretenureSizeThreshold", 0L, "allocation in eden for every object that fits"),
          new Unmodelled(
              "MarkSweepAlwaysCompactCount",
              4L,
              "a complete compaction at every fourth full collection"),
          new Unmodelled("PromotedPadding", 3L, "a padding of 3"),
          new Unmodelled("UseTLAB", false, "allocation without TLABs"));

  private final Resolver settings;
  private final JvmFlags flags;

  private FlagWarnings(Resolver settings) {
    this.settings = settings;
    flags = settings.flags();
  }

  static void add(Resolver settings, Plan plan) {
    if (settings.flags().werePasted()) {
      FlagWarnings warnings = new FlagWarnings(settings);
      warnings.ofFiles();
      warnings.ofSizing();
      warnings.ofCollectors(plan);
      warnings.ofUnmodelled();
    }
  }

  private void ofFiles() {
    flags
        .unreadFiles()
        .forEach(
            option ->
                warn("the options in " + option + " were not read; paste that file's contents"));
  }

  private void ofSizing() {
    Optional<Long> most = flags.number("MaxHeapSize");
    long initial = flags.number("InitialHeapSize").orElse(0L);
    if (most.isEmpty() && !settings.isGiven("size")) {
      warn(
          "there is no -Xmx, so a real JVM would size its heap from the machine's memory; simulated"
              + " a 96m heap");
    }
    if (most.isPresent() && initial < most.get()) {
      warn(
          (initial == 0 ? "there is no -Xms" : "-Xms is below -Xmx")
              + ", so a real heap would grow and shrink; simulated a heap of fixed size, as if -Xms"
              + " were -Xmx");
    }
  }

  private void ofCollectors(Plan plan) {
    List<String> named = COLLECTOR_FLAGS.stream().filter(flags::isOn).toList();
    for (String flag : named) {
      Optional<String> asked = Optional.of(flag);
      if (!plan.jvmFlag().equals(asked)) {
        boolean modelled = Plans.all().stream().map(Plan::jvmFlag).anyMatch(asked::equals);
        String why = modelled ? " gives way to the request's other fields" : " is not modelled";
        warn("-XX:+" + flag + why + "; simulated " + plan.title());
      }
    }
    if (named.isEmpty() && !settings.isGiven("collector")) {
      warn("no collector is named, which usually means G1; simulated " + plan.title());
    }
  }

  private void ofUnmodelled() {
    for (Unmodelled flag : UNMODELLED) {
      Object value = flags.value(flag.flag()).orElse(flag.harmlessValue());
      if (!value.equals(flag.harmlessValue())) {
        warn(flags.asPasted(flag.flag()) + " is not modelled; simulated " + flag.instead());
      }
    }
  }

  private void warn(String warning) {
    settings.warn("jvmFlags: " + warning);
  }
}
