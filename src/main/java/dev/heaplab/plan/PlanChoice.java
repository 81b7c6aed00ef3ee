package dev.heaplab.plan;

import dev.heaplab.hotspot.flags.JvmFlags;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The plan that a request gets.
 *
 * @param obstacle why it is not the one that the pasted flags name, if they name another
 */
record PlanChoice(Plan plan, String obstacle) {
  private static final List<String> HOTSPOT_COLLECTORS =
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

  /** What a JVM runs when no flag says otherwise, on all but the smallest machines. */
  static final String USUAL_COLLECTOR = "UseG1GC";

  /** The collectors' flags that are on. */
  static List<String> named(JvmFlags flags) {
    return Stream.concat(
            HOTSPOT_COLLECTORS.stream(),
            Plans.all().stream().flatMap(plan -> plan.jvmFlag().stream()))
        .distinct()
        .filter(flag -> flags.peek(flag).equals(Optional.of(true)))
        .toList();
  }

  static Optional<Plan> modelOf(String flag) {
    return Plans.all().stream()
        .filter(plan -> plan.jvmFlag().equals(Optional.of(flag)))
        .findFirst();
  }
}
