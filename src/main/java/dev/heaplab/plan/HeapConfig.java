package dev.heaplab.plan;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A heap's settings, complete and valid.
 *
 * @param settings the value of each. A size that a field gave is as given; the blueprint has it
 *     rounded.
 */
public record HeapConfig(
    Plan plan,
    BarrierKind barrier,
    HeapLayout layout,
    Orderings orderings,
    Plan.Blueprint blueprint,
    Values settings,
    @Nullable PastedFlags pasted,
    List<String> warnings) {

  /** This same heap in fields alone, which no way of reading flags can change. */
  public HeapSpec spec() {
    return new HeapSpec(
        plan, barrier.name(), settings, orderings, null, ObservedJvm.UNKNOWN, List.of());
  }

  /** Those fields, as a request has them. */
  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("collector", plan.name());
    fields.put("barrier", barrier.name());
    fields.putAll(DottedNames.nest(settings.byName()));
    fields.put("orderings", orderings.toNames());
    return fields;
  }

  /** Those of them that a request would have to give. */
  public Map<String, @Nullable Object> fieldsBesideDefaults() {
    Map<String, @Nullable Object> fields = fields();
    Stream.concat(CommonSettings.ALL.stream(), plan.settings().stream())
        .forEach(setting -> fields.remove(setting.name(), setting.absent()));
    fields.remove("orderings", HeapSpec.DEFAULTS.orderings().toNames());
    return fields;
  }

  /** The request with every default filled in. */
  public Map<String, @Nullable Object> echo() {
    Map<String, @Nullable Object> echo = fields();
    echo.put("jvmFlags", pasted == null ? null : pasted.text());
    if (pasted != null) {
      echo.put(PastedFlags.ANSWERS.getFirst(), pasted.used());
      echo.put(PastedFlags.ANSWERS.getLast(), pasted.unused());
    }
    return echo;
  }

  public Machine machine() {
    return new Machine(
        settings.get(CommonSettings.MEMORY).orElseThrow(),
        settings.get(CommonSettings.PROCESSORS).orElseThrow().intValue());
  }

  public int jdk() {
    return settings.get(CommonSettings.JDK).orElseThrow().intValue();
  }

  /** What this heap counts. */
  public List<Counter> counters() {
    return Counter.commonAnd(plan.counters());
  }

  /** The bytes that are set aside for young objects: 0 if the heap has no such fixed part. */
  public long youngSpaceBytes() {
    boolean hasYoungSpace =
        plan.spaces().stream().anyMatch(space -> space.role() == SpaceRole.YOUNG);
    return hasYoungSpace ? settings.get(HotSpotSettings.YOUNG_SIZE).orElse(0L) : 0;
  }

  /** The memory that the heap takes at its start, with its side tables. It borrows to grow. */
  public long offHeapBytes() {
    long bytes = NativeMemory.canBeSparse() ? blueprint.heap().initialBytes() : layout.heapBytes();
    return bytes + layout.tableBytes(bytes);
  }

  /** How many threads can be busy at once in one of its pauses. */
  public int pauseThreads() {
    return plan.pauseThreads(blueprint);
  }

  /** The flags that start this very JVM on this machine and JDK, if any do. */
  public Optional<List<String>> jvmFlags() {
    return Optional.of(JvmOptions.of(this).flags()).filter(flags -> !flags.isEmpty());
  }

  /** Why none do, as a sentence without its full stop. */
  public Optional<String> whyNoJvmFlags() {
    return Optional.ofNullable(JvmOptions.of(this).whyNone());
  }
}
