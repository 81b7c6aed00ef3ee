package dev.heaplab.plan;

import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.settings.Sizes;
import java.util.List;
import java.util.Optional;

/** Says where a simulation departs from the JVM that pasted flags describe. */
final class FlagWarnings {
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
          new Unmodelled("AggressiveHeap", false, "the sizes that the other flags give"));

  private final Resolver settings;
  private final JvmFlags flags;

  private FlagWarnings(Resolver settings) {
    this.settings = settings;
    flags = settings.flags();
  }

  static void add(Resolver settings, PlanChoice choice) {
    if (settings.flags().werePasted()) {
      FlagWarnings warnings = new FlagWarnings(settings);
      settings.flags().doubts().forEach(warnings::warn);
      warnings.ofSizing();
      warnings.ofCollectors(choice);
      warnings.ofUnmodelled();
      warnings.ofTlabs(choice.plan());
    }
  }

  private void ofSizing() {
    if (flags.peek("MaxHeapSize").orElse(null) instanceof Long most) {
      ofGrowth(most);
    } else if (!settings.isGiven("size")) {
      String cause =
          flags.peek("MaxRAMPercentage").isPresent()
              ? flags.asPasted("MaxRAMPercentage")
                  + " is a share of memory whose size is missing: add -XX:MaxRAM with the"
                  + " container's limit, or -Xmx"
              : "there is no -Xmx or -XX:MaxRAM, so a real JVM would size its heap from the"
                  + " machine's memory";
      warn(cause + "; simulated a 96m heap");
    }
  }

  private void ofGrowth(long most) {
    Object initial = flags.peek("InitialHeapSize").orElse(0L);
    if (!(initial instanceof Long bytes) || bytes > most) {
      warn(
          "a JVM would not start with %s and a heap of at most %s; simulated a heap of fixed size"
              .formatted(flags.asPasted("InitialHeapSize"), Sizes.spell(most)));
    } else if (bytes < most) {
      warn(
          (bytes == 0 ? "there is no -Xms" : "-Xms is below -Xmx")
              + ", so a real heap would grow and shrink; simulated a heap fixed at its largest"
              + " size");
    } else if (!settings.isGiven("size")) {
      flags.setUsed("InitialHeapSize", true);
    }
  }

  private void ofCollectors(PlanChoice choice) {
    Plan plan = choice.plan();
    List<String> named = PlanChoice.named(flags);
    for (String flag : named) {
      boolean simulated = plan.jvmFlag().equals(Optional.of(flag));
      flags.setUsed(flag, simulated);
      if (!simulated) {
        String why = PlanChoice.modelOf(flag).isPresent() ? choice.obstacle() : "is not modelled";
        warn("-XX:+" + flag + " " + why + "; simulated " + plan.title());
      }
    }
    if (named.isEmpty() && !settings.isGiven("collector")) {
      String advice =
          PlanChoice.modelOf(PlanChoice.USUAL_COLLECTOR)
              .map(
                  usual ->
                      ". For G1, add -XX:+%s or set collector to %s"
                          .formatted(PlanChoice.USUAL_COLLECTOR, usual.name()))
              .orElse("");
      warn("no collector is named, which usually means G1; simulated " + plan.title() + advice);
    }
  }

  private void ofUnmodelled() {
    for (Unmodelled flag : UNMODELLED) {
      Object value = flags.peek(flag.flag()).orElse(flag.harmlessValue());
      if (value.equals(flag.harmlessValue())) {
        flags.setUsed(flag.flag(), true);
      } else {
        warn(flags.asPasted(flag.flag()) + " is not modelled; simulated " + flag.instead());
      }
    }
  }

  /** Only a plan that models a JVM's collector has counts that could be exact. */
  private void ofTlabs(Plan plan) {
    if (flags.peek("UseTLAB").equals(Optional.of(false))) {
      flags.setUsed("UseTLAB", true);
    } else if (plan.jvmFlag().isPresent()) {
      warn(
          "TLABs are on, as there is no -XX:-UseTLAB; simulated allocation without TLABs, so counts"
              + " are close to that JVM's, not exact (see docs/flags.md)");
    }
  }

  private void warn(String warning) {
    settings.warn("jvmFlags: " + warning);
  }
}
