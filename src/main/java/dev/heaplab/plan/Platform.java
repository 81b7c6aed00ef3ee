package dev.heaplab.plan;

import static dev.heaplab.plan.CommonSettings.JDK;
import static dev.heaplab.plan.CommonSettings.JDKS;
import static dev.heaplab.plan.CommonSettings.MEMORY;
import static dev.heaplab.plan.CommonSettings.PROCESSORS;
import static dev.heaplab.plan.CommonSettings.SIZE;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The machine and JDK of a heap: as its request gives them, or as observed, or else assumed. */
final class Platform {
  private static final long ASSUMED_PROCESSORS = 2;

  /** A heap is a quarter of memory by default. */
  private static final int MEMORY_PER_HEAP = 4;

  /** Nearly every machine has this much, whatever its heap. */
  private static final long USUAL_LEAST_MEMORY = 2L << 30;

  /** The newest JDK whose collectors are more like 21's than 25's. */
  private static final int LAST_LIKE_21 = 22;

  private final HeapSpec spec;
  private final Optional<Long> memory;
  private final Optional<Long> processors;

  Platform(HeapSpec spec) {
    this.spec = spec;
    Optional<Machine> observed = Optional.ofNullable(spec.observed().machine());
    memory = given(MEMORY).or(() -> observed.map(Machine::memoryBytes));
    processors = given(PROCESSORS).or(() -> observed.map(seen -> (long) seen.processors()));
  }

  private Optional<Long> given(Setting<Long> setting) {
    Optional<Long> value = spec.settings().get(setting);
    value.ifPresent(
        number ->
            InvalidSettingException.requireRange(
                setting.name(), number, setting.min(), setting.max()));
    return value;
  }

  int jdk() {
    Long given = spec.settings().get(JDK).orElse(null);
    if (given != null && !JDKS.contains(given)) {
      throw InvalidSettingException.mustBe(JDK.name(), given, "17, 21 or 25");
    }
    Integer seen = spec.observed().jdk();
    if (given != null || seen == null) {
      return Math.toIntExact(given == null ? JDKS.getLast() : given);
    }
    return seen <= 17 ? 17 : seen <= LAST_LIKE_21 ? 21 : 25;
  }

  boolean knowsMemory() {
    return memory.isPresent();
  }

  Machine machine(JvmFlags flags) {
    return new Machine(
        memory.orElseGet(() -> assumedMemory(flags)),
        processors.orElse(ASSUMED_PROCESSORS).intValue());
  }

  private long assumedMemory(JvmFlags flags) {
    long heap = spec.settings().get(SIZE).or(() -> flags.number("MaxHeapSize")).orElse(96L << 20);
    long byHeap = MEMORY_PER_HEAP * Math.clamp(heap, 0, CommonSettings.MAX_BYTES);
    return Math.clamp(flags.number("MaxRAM").orElse(byHeap), MEMORY.min(), MEMORY.max());
  }

  /** A small heap is no sign of a machine so small that a JVM would choose Serial on it. */
  Machine forChoiceOfCollector(Machine machine) {
    return knowsMemory()
        ? machine
        : new Machine(Math.max(USUAL_LEAST_MEMORY, machine.memoryBytes()), machine.processors());
  }

  /** What was not known, in one sentence. */
  Optional<String> assumptions(Machine machine, boolean choseCollector) {
    List<String> parts = new ArrayList<>();
    if (!spec.settings().has(JDK) && !Integer.valueOf(jdk()).equals(spec.observed().jdk())) {
      Integer seen = spec.observed().jdk();
      parts.add("JDK " + jdk() + (seen == null ? "" : " (the nearest modelled to " + seen + ")"));
    }
    if (processors.isEmpty()) {
      parts.add(ASSUMED_PROCESSORS + " processors");
    }
    if (memory.isEmpty()) {
      boolean raised = choseCollector && machine.memoryBytes() < USUAL_LEAST_MEMORY;
      parts.add(
          Sizes.spell(machine.memoryBytes())
              + " of memory"
              + (raised ? " (but 2g for the choice of collector)" : ""));
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of("assumed " + String.join(", ", parts) + "; give machine and jdk to be exact");
  }
}
