package dev.heaplab.plan;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A heap's settings, complete and valid.
 *
 * @param values every setting by its dotted name. Sizes are as given; the layout has them rounded.
 */
public record HeapConfig(
    Plan plan,
    BarrierKind barrier,
    HeapLayout layout,
    Orderings orderings,
    Plan.Blueprint blueprint,
    Map<String, @Nullable Object> values,
    List<String> warnings) {

  /** The request with every default filled in. */
  public Map<String, @Nullable Object> echo() {
    return DottedNames.nest(values);
  }

  /** What this heap counts. */
  public List<Counter> counters() {
    return Counter.commonAnd(plan.counters());
  }

  /** The bytes that are set aside for young objects: 0 if the heap has no such fixed part. */
  public long youngSpaceBytes() {
    boolean hasYoungSpace =
        plan.spaces().stream().anyMatch(space -> space.role() == SpaceRole.YOUNG);
    return hasYoungSpace && values.get(HotSpotSettings.YOUNG_SIZE.name()) instanceof Long bytes
        ? bytes
        : 0;
  }

  /** The memory that the heap takes with its side tables. */
  public long offHeapBytes() {
    return layout.totalBytes();
  }

  /** The flags that give a JVM this heap, if a JVM has its collector. Defaults are left out. */
  public Optional<List<String>> jvmFlags() {
    return plan.jvmFlag().map(this::jvmFlags);
  }

  private List<String> jvmFlags(String collectorFlag) {
    String size = Sizes.spell(layout.heapBytes());
    List<String> flags =
        new ArrayList<>(List.of(JvmFlags.spell(collectorFlag, true), "-Xms" + size, "-Xmx" + size));
    if (values.get(HotSpotSettings.YOUNG_SIZE.name()) instanceof Long youngBytes) {
      flags.add("-Xmn" + Sizes.spell(youngBytes));
    }
    if (barrier.jvmFlag() != null) {
      flags.add(JvmFlags.spell(barrier.jvmFlag(), true));
    }
    Stream.concat(Stream.of(HeapSpec.CARD_SIZE, HeapSpec.COMPACT_HEADERS), plan.settings().stream())
        .forEach(
            setting ->
                spell(setting, values.get(setting.name()))
                    .ifPresent(
                        flag -> {
                          if (setting.experimental()) {
                            flags.add(JvmFlags.spell("UnlockExperimentalVMOptions", true));
                          }
                          flags.add(flag);
                        }));
    return flags.stream().distinct().toList();
  }

  /** The option that gives a JVM this value, unless it is the default. */
  private static Optional<String> spell(Setting<?> setting, @Nullable Object value) {
    return setting.jvmFlag() == null || value == null || value.equals(setting.absent())
        ? Optional.empty()
        : Optional.of(JvmFlags.spell(setting.jvmFlag(), value));
  }
}
