package dev.heaplab.plan;

import static dev.heaplab.plan.HotSpotSettings.INITIAL_YOUNG_SIZE;
import static dev.heaplab.plan.HotSpotSettings.YOUNG_SIZE;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Sizes;
import dev.heaplab.settings.ValueType;
import dev.heaplab.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that start the JVM which a heap simulates, on that heap's machine and JDK. They are
 * read back as any pasted flags are, and are given only if that leads to the same heap.
 *
 * @param flags empty if there are none
 * @param whyNone null if there are some
 */
record JvmOptions(List<String> flags, @Nullable String whyNone) {
  static JvmOptions of(HeapConfig heap) {
    Plan plan = heap.plan();
    BarrierKind barrier = heap.barrier();
    if (plan.jvmFlag().isEmpty()) {
      return none("No JVM has " + plan.title());
    }
    if (barrier.jvmFlag() == null && !barrier.equals(plan.barriers().getFirst())) {
      return none("No JVM has the " + barrier.name() + " barrier");
    }
    if (!heap.orderings().toNames().equals(HeapSpec.DEFAULTS.orderings().toNames())) {
      return none("No JVM lets its orderings be set");
    }
    try {
      Values values = heap.settings();
      Optional<Long> fixedYoung =
          values
              .get(YOUNG_SIZE)
              .filter(bytes -> values.get(INITIAL_YOUNG_SIZE).orElse(bytes).equals(bytes));
      return fixedYoung
          .flatMap(bytes -> complete(heap, List.of("-Xmn" + Sizes.spell(bytes))))
          .or(() -> complete(heap, List.of()))
          .map(flags -> new JvmOptions(flags, null))
          .orElseGet(() -> none("No flags make a JVM choose these settings together"));
    } catch (InvalidSettingException refusal) {
      return none(
          String.valueOf(refusal.getMessage())
              .replaceFirst("^jvmFlags has", "This heap would need")
              .replaceFirst("^jvmFlags gives", "This is"));
    }
  }

  private static JvmOptions none(String why) {
    return new JvmOptions(List.of(), why);
  }

  /** Adds a setting's flag only where the JVM would not come to that value by itself. */
  private static Optional<List<String>> complete(HeapConfig heap, List<String> youngFlags) {
    List<String> flags = new ArrayList<>();
    flags.add(JvmFlags.spell(heap.plan().jvmFlag().orElseThrow(), true));
    flags.addAll(sizes(heap.blueprint().heap()));
    flags.addAll(youngFlags);
    if (heap.barrier().jvmFlag() != null) {
      flags.add(JvmFlags.spell(heap.barrier().jvmFlag(), true));
    }
    List<Setting<?>> settings =
        Stream.concat(
                Stream.of(CommonSettings.CARD_SIZE, CommonSettings.COMPACT_HEADERS),
                heap.plan().settings().stream())
            .filter(setting -> setting.jvmFlag() != null)
            .toList();
    // These go in together, since a JVM may refuse one beside another's default.
    for (Setting<?> setting : settings) {
      if (setting.absent() != null
          && !heap.settings().get(setting).equals(Optional.of(setting.absent()))) {
        flags.addAll(spell(heap, setting));
      }
    }
    HeapConfig started = start(heap, flags);
    for (Setting<?> setting : settings) {
      if (!heap.settings().get(setting).equals(started.settings().get(setting))) {
        List<String> more = Stream.concat(flags.stream(), spell(heap, setting).stream()).toList();
        HeapConfig changed = start(heap, more);
        if (!isSame(changed, started)) {
          flags = more;
          started = changed;
        }
      }
    }
    return isSame(heap, started)
        ? Optional.of(flags.stream().distinct().toList())
        : Optional.empty();
  }

  private static List<String> sizes(Extent heap) {
    String max = "-Xmx" + Sizes.spell(heap.maxBytes());
    return heap.minBytes() == heap.initialBytes()
        ? List.of("-Xms" + Sizes.spell(heap.initialBytes()), max)
        : List.of(
            JvmFlags.spellSize("MinHeapSize", heap.minBytes()),
            JvmFlags.spellSize("InitialHeapSize", heap.initialBytes()),
            max);
  }

  private static List<String> spell(HeapConfig heap, Setting<?> setting) {
    String flag = setting.jvmFlag();
    Object value = heap.settings().get(setting).orElse(null);
    if (flag == null || value == null) {
      return List.of();
    }
    String option =
        setting.type().equals(ValueType.SIZE) && !setting.equals(CommonSettings.CARD_SIZE)
            ? JvmFlags.spellSize(flag, (Long) value)
            : JvmFlags.spell(flag, value);
    return Stream.concat(JvmFlags.keyTo(flag, heap.jdk()).stream(), Stream.of(option)).toList();
  }

  private static HeapConfig start(HeapConfig like, List<String> flags) {
    Set<String> assumptions =
        HeapSpec.allSettings()
            .filter(Setting::isAssumption)
            .map(Setting::name)
            .collect(Collectors.toSet());
    return HeapSpec.ofFlags(String.join(" ", flags))
        .with(like.settings().only(assumptions::contains))
        .resolve();
  }

  private static boolean isSame(HeapConfig one, HeapConfig other) {
    return one.layout().equals(other.layout())
        && one.blueprint().settings().equals(other.blueprint().settings());
  }
}
