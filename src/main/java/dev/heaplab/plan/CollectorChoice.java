package dev.heaplab.plan;

import static java.util.stream.Collectors.joining;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ergonomics.Ergonomics;
import dev.heaplab.hotspot.flags.JvmFlags;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The plan that models the collector which pasted flags start. */
final class CollectorChoice {
  private static final List<String> UNMODELLED =
      List.of(
          "UseParallelGC",
          "UseZGC",
          "UseShenandoahGC",
          "UseEpsilonGC",
          "UseConcMarkSweepGC",
          "UseParNewGC",
          "UseParallelOldGC");

  private CollectorChoice() {}

  /** Every flag that selects a collector. */
  static List<String> flags() {
    return Stream.concat(modelled(), UNMODELLED.stream()).distinct().toList();
  }

  private static Stream<String> modelled() {
    return Plans.all().stream().flatMap(plan -> plan.jvmFlag().stream());
  }

  /** Empty if the flags leave the choice to the machine. */
  static Optional<Plan> named(JvmFlags flags) {
    List<String> named = flags().stream().filter(flag -> flags.isSwitched(flag, true)).toList();
    List<Plan> plans = named.stream().map(CollectorChoice::modelOf).toList();
    if (plans.size() > 1) {
      throw flags.wouldNotStart(named.getLast(), "it also has " + flags.shown(named.getFirst()));
    }
    return plans.stream().findFirst();
  }

  static Plan byMachine(JvmFlags flags, Machine machine) {
    String flag = Ergonomics.defaultCollector(flags, machine);
    if (flags.isSwitched(flag, false)) {
      throw flags.wouldNotStart(flag, "that is the default collector, and no other is named");
    }
    return modelOf(flag);
  }

  private static Plan modelOf(String flag) {
    return Plans.all().stream()
        .filter(plan -> plan.jvmFlag().equals(Optional.of(flag)))
        .findFirst()
        .orElseThrow(
            () ->
                JvmFlags.refusal(
                    "has -XX:+%s, a collector that is not modelled; these are: %s"
                        .formatted(
                            flag, modelled().map(each -> "-XX:+" + each).collect(joining(", ")))));
  }
}
