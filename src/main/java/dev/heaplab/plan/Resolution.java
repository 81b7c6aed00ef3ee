package dev.heaplab.plan;

import static dev.heaplab.plan.CommonSettings.CARD_SIZE;
import static dev.heaplab.plan.CommonSettings.COMPACT_HEADERS;
import static dev.heaplab.plan.CommonSettings.INITIAL_SIZE;
import static dev.heaplab.plan.CommonSettings.MAX_BYTES;
import static dev.heaplab.plan.CommonSettings.MIN_BYTES;
import static dev.heaplab.plan.CommonSettings.SIZE;
import static dev.heaplab.plan.HotSpotSettings.MIN_SIZE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ergonomics.HeapSizes;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.plan.shared.Extent;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a request into a heap in a JVM's order: the collector, the heap's sizes, then the rest. */
final class Resolution {
  /** These change the size of objects, or set many other flags at once. */
  private static final List<String> UNMODELLED =
      List.of(
          "UseCompressedOops",
          "UseCompressedClassPointers",
          "ObjectAlignmentInBytes",
          "AggressiveHeap");

  private final HeapSpec spec;
  private final Platform platform;
  private final JvmFlags flags;
  private final Plan plan;
  private final Resolver settings;

  Resolution(HeapSpec spec) {
    this.spec = spec;
    platform = new Platform(spec);
    flags = new JvmFlags(spec.jvmFlags(), platform.jdk());
    // First, so that a collector which no JDK has any more is named as a collector.
    Optional<Plan> named = Optional.ofNullable(spec.plan()).or(() -> CollectorChoice.named(flags));
    flags.requireJvmStarts();
    flags.refuseUnmodelled(UNMODELLED);
    Machine machine = platform.machine(flags);
    plan =
        named.orElseGet(
            () ->
                flags.werePasted()
                    ? CollectorChoice.byMachine(flags, platform.forChoiceOfCollector(machine))
                    : Plans.byDefault());
    settings = new Resolver(spec.settings().only(this::isTaken), flags, machine, platform.jdk());
    spec.warnings().forEach(settings::warn);
    if (flags.werePasted() && plan.jvmFlag().isPresent()) {
      platform.assumptions(machine, named.isEmpty()).ifPresent(settings::warn);
      flags.use(plan.jvmFlag().get());
      warnOfTlabs();
    }
  }

  private boolean isTaken(String field) {
    return Stream.concat(CommonSettings.ALL.stream(), plan.settings().stream())
        .anyMatch(setting -> setting.name().equals(field));
  }

  HeapConfig config() {
    HeapSizes sizes = sizes();
    long cardSize = settings.get(CARD_SIZE);
    if (!CommonSettings.CARD_SIZES.contains(cardSize)) {
      throw settings.refusal(CARD_SIZE, "a power of two from 32 to 1024");
    }
    boolean compactHeaders = settings.get(COMPACT_HEADERS);
    settings.echo(CommonSettings.MEMORY, settings.machine().memoryBytes());
    settings.echo(CommonSettings.PROCESSORS, (long) settings.machine().processors());
    settings.echo(CommonSettings.JDK, (long) settings.jdk());
    BarrierKind barrier = barrier();
    Plan.Blueprint blueprint = plan.configure(settings, sizes, (int) cardSize);
    echoSizes(blueprint.heap());
    warnOfIdleFields(sizes, blueprint.heap());
    return new HeapConfig(
        plan,
        barrier,
        new HeapLayout(
            blueprint.heap().maxBytes(), (int) cardSize, compactHeaders, plan.sideTables()),
        spec.orderings(),
        blueprint,
        settings.values(),
        pasted(),
        settings.warnings());
  }

  /** The fields for sizes stand for flags, so that the JVM's rules decide all that follows. */
  private HeapSizes sizes() {
    Optional<Long> size = settings.field(SIZE);
    if (size.isEmpty() && !flags.werePasted()) {
      size = Optional.of(requireNonNull(SIZE.absent()));
    }
    if (size.isPresent()) {
      requireSize(SIZE, size.get(), MAX_BYTES, "31g");
      flags.override(size.get(), "MaxHeapSize", "InitialHeapSize", "MinHeapSize");
    } else {
      flags.requireNoOtherSize();
      if (!flags.has("MaxHeapSize") && !flags.has("MaxRAM") && !platform.knowsMemory()) {
        throw noSize();
      }
    }
    settings
        .field(INITIAL_SIZE)
        .ifPresent(bytes -> flags.override(bytes, "InitialHeapSize", "MinHeapSize"));
    settings.field(MIN_SIZE).ifPresent(bytes -> flags.override(bytes, "MinHeapSize"));
    settings
        .field(HotSpotSettings.YOUNG_SIZE)
        .filter(bytes -> bytes > 0)
        .ifPresent(bytes -> flags.override(bytes, "NewSize", "MaxNewSize"));
    HeapSizes sizes = HeapSizes.of(flags, settings.machine().memoryBytes(), plan.alignmentBytes());
    sizes.requireJvmStarts(flags);
    if (sizes.maxBytes() > MAX_BYTES) {
      throw JvmFlags.refusal(
          "gives a heap of %dm, but 31g is the most: a larger one has 8-byte references, which are not modelled"
              .formatted(sizes.maxBytes() >> 20));
    }
    settings
        .field(INITIAL_SIZE)
        .ifPresent(bytes -> requireSize(INITIAL_SIZE, bytes, sizes.maxBytes(), "size"));
    settings
        .field(MIN_SIZE)
        .ifPresent(bytes -> requireSize(MIN_SIZE, bytes, sizes.initialBytes(), "initialSize"));
    settings.echo(SIZE, sizes.maxBytes());
    settings.echo(INITIAL_SIZE, sizes.initialBytes());
    return sizes;
  }

  private static void requireSize(Setting<Long> setting, long bytes, long mostBytes, String most) {
    if (bytes < MIN_BYTES || bytes > mostBytes) {
      throw new InvalidSettingException(
          setting.name(), "is " + bytes + " bytes, but must be from 256k to " + most);
    }
  }

  private InvalidSettingException noSize() {
    return JvmFlags.refusal(
        "gives no size, so a JVM would take a share of its machine's memory; give machine, such as"
            + " {\"memory\": \"2g\", \"processors\": 2}, or add -Xmx"
            + flags
                .misplaced()
                .map(
                    flag -> " (" + flag + " follows the main class or jar, so the program gets it)")
                .orElse(""));
  }

  /** A field is echoed as it was given, and a size that flags gave as the JVM rounds it. */
  private void echoSizes(Extent heap) {
    long size = settings.field(SIZE).orElse(heap.maxBytes());
    settings.echo(SIZE, size);
    settings.echo(INITIAL_SIZE, Math.min(size, heap.initialBytes()));
  }

  private BarrierKind barrier() {
    if (spec.barrier() != null) {
      return Spelling.choose("barrier", spec.barrier(), plan.barriers(), BarrierKind::name);
    }
    return plan.barriers().stream()
        .filter(barrier -> barrier.jvmFlag() != null && flags.isOn(barrier.jvmFlag()))
        .findFirst()
        .orElse(plan.barriers().getFirst());
  }

  /** Another collector's field is not refused, so that a sweep can vary the collector. */
  private void warnOfIdleFields(HeapSizes asked, Extent heap) {
    boolean staysFixed =
        plan.jvmFlag().isEmpty() && heap.isFixed() && asked.initialBytes() < asked.maxBytes();
    List<String> idle =
        HeapSpec.allSettings()
            .filter(spec.settings()::has)
            .filter(each -> !isTaken(each.name()) || (staysFixed && each.equals(INITIAL_SIZE)))
            .map(Setting::topField)
            .distinct()
            .toList();
    if (!idle.isEmpty()) {
      settings.warn(
          String.join(", ", idle)
              + (idle.size() == 1 ? " has" : " have")
              + " no effect on "
              + plan.title());
    }
  }

  private void warnOfTlabs() {
    if (flags.isSwitched("UseTLAB", false)) {
      flags.use("UseTLAB");
    } else {
      settings.warn(
          "jvmFlags: TLABs are on, as there is no -XX:-UseTLAB; simulated allocation without TLABs,"
              + " so counts are close to that JVM's, not exact (see docs/flags.md)");
    }
  }

  private @Nullable PastedFlags pasted() {
    String text = flags.text();
    if (text == null) {
      return null;
    }
    Set<String> replaced =
        Stream.of(
                HeapSpec.allSettings().flatMap(setting -> Stream.ofNullable(setting.jvmFlag())),
                Plans.all().stream()
                    .flatMap(each -> each.barriers().stream())
                    .flatMap(barrier -> Stream.ofNullable(barrier.jvmFlag())),
                CollectorChoice.flags().stream(),
                HeapSizes.FLAGS.stream(),
                Stream.of("AlwaysTenure", "NeverTenure"))
            .flatMap(names -> names)
            // It tells the program, too, how many processors it has.
            .filter(flag -> !flag.equals(HotSpotSettings.ACTIVE_PROCESSORS.jvmFlag()))
            .collect(toSet());
    return new PastedFlags(text, flags.used(), flags.unused(), flags.otherThan(replaced));
  }
}
