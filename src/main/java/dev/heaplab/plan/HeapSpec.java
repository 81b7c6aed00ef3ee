package dev.heaplab.plan;

import static dev.heaplab.plan.CommonSettings.JDK;
import static dev.heaplab.plan.CommonSettings.MEMORY;
import static dev.heaplab.plan.CommonSettings.PROCESSORS;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.hotspot.Machine;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.FieldDescription;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A heap as it was asked for. Null is what the request leaves to its flags or to the defaults.
 *
 * @param warnings those from reading the request
 * @param observed stands in for the machine and the JDK where the settings do not give them
 */
public record HeapSpec(
    @Nullable Plan plan,
    @Nullable String barrier,
    Values settings,
    Orderings orderings,
    @Nullable String jvmFlags,
    ObservedJvm observed,
    List<String> warnings) {

  private static final List<Setting<?>> ALL_SETTINGS =
      Stream.concat(
              CommonSettings.ALL.stream(),
              Plans.all().stream().flatMap(plan -> plan.settings().stream()))
          .distinct()
          .toList();

  private static final List<String> FIELD_NAMES =
      Stream.of(
              Stream.of("collector", "barrier"),
              allSettings().map(Setting::name),
              Stream.of("orderings", "jvmFlags"))
          .flatMap(names -> names)
          .distinct()
          .toList();

  /** The heap of a request with no fields. */
  public static final HeapSpec DEFAULTS = read(Map.of());

  /** The JVM that these flags start. */
  public static HeapSpec ofFlags(String jvmFlags) {
    return DEFAULTS.withFlags(jvmFlags);
  }

  /** Gives each of a request's fields its type. An echo is also a valid request. */
  public static HeapSpec read(Map<String, ? extends @Nullable Object> request) {
    requireKnown(request, List.of());
    Values values = Values.NONE;
    for (Setting<?> setting : ALL_SETTINGS) {
      Object value = DottedNames.find(request, setting.name());
      values = value == null ? values : typed(values, setting, value);
    }
    Map<String, @Nullable Object> bySite = new LinkedHashMap<>();
    Map<?, ?> orderings = field(request, "orderings", Map.class, "an object");
    if (orderings != null) {
      orderings.forEach((site, ordering) -> bySite.put(site.toString(), ordering));
    }
    Object collector = request.get("collector");
    List<String> warnings = new ArrayList<>();
    return new HeapSpec(
        collector == null ? null : Plans.named(collector),
        field(request, "barrier", String.class, "the name of a barrier"),
        withWholeBaseline(values, request.get("baseline") != null),
        Orderings.parse(bySite, warnings::add),
        field(request, "jvmFlags", String.class, "a string"),
        ObservedJvm.UNKNOWN,
        List.copyOf(warnings));
  }

  /** Either part of a baseline defaults to 0, so that even an empty one is a baseline. */
  private static Values withWholeBaseline(Values values, boolean isGiven) {
    Setting<Long> part = HotSpotSettings.BASELINE_OLD_BYTES;
    return isGiven && !values.has(part) ? values.with(part, 0L) : values;
  }

  /** Refuses a field that neither a heap nor its holder has. */
  public static void requireKnown(Map<String, ?> request, List<String> holdersFields) {
    Map<String, ?> fields = new LinkedHashMap<>(request);
    fields.keySet().removeAll(PastedFlags.ANSWERS);
    DottedNames.requireKnown(
        fields, Stream.concat(holdersFields.stream(), fieldNames().stream()).toList());
  }

  private static <T> Values typed(Values values, Setting<T> setting, Object value) {
    return values.with(setting, setting.type().read(setting.name(), value));
  }

  private static <T> @Nullable T field(
      Map<String, ?> request, String name, Class<T> type, String expected) {
    Object value = request.get(name);
    if (value != null && !type.isInstance(value)) {
      throw InvalidSettingException.mustBe(name, value, expected);
    }
    return type.cast(value);
  }

  /** Every field that some plan takes, by its dotted name. */
  public static List<String> fieldNames() {
    return FIELD_NAMES;
  }

  static Stream<Setting<?>> allSettings() {
    return ALL_SETTINGS.stream();
  }

  /** The fields that a heap of one plan takes, but for its orderings and pasted flags. */
  public static List<FieldDescription> describe(Plan plan) {
    List<String> barriers = plan.barriers().stream().map(BarrierKind::name).toList();
    return Stream.of(
            Stream.of(
                new FieldDescription(
                    "barrier", "choice", null, barriers.getFirst(), null, barriers, null)),
            CommonSettings.describe(),
            plan.settings().stream().map(Setting::describe))
        .flatMap(fields -> fields)
        .toList();
  }

  /** Null takes the field away. */
  public <T> HeapSpec with(Setting<T> setting, @Nullable T value) {
    return with(settings.with(setting, value));
  }

  /** By the field's name, for one that only some plan declares. */
  public HeapSpec with(String field, Object value) {
    Setting<?> setting =
        allSettings()
            .filter(each -> each.name().equals(field))
            .findFirst()
            .orElseThrow(() -> InvalidSettingException.unknownField("", field, fieldNames()));
    return with(typed(settings, setting, value));
  }

  HeapSpec with(Values changed) {
    return new HeapSpec(plan, barrier, changed, orderings, jvmFlags, observed, warnings);
  }

  /** That collector, whichever the flags would start. */
  public HeapSpec with(Plan collector) {
    return new HeapSpec(collector, barrier, settings, orderings, jvmFlags, observed, warnings);
  }

  public HeapSpec withFlags(@Nullable String flags) {
    return new HeapSpec(plan, barrier, settings, orderings, flags, observed, warnings);
  }

  public HeapSpec on(Machine machine, int jdk) {
    return with(MEMORY, machine.memoryBytes())
        .with(PROCESSORS, (long) machine.processors())
        .with(JDK, (long) jdk);
  }

  public HeapSpec observing(ObservedJvm jvm) {
    return new HeapSpec(plan, barrier, settings, orderings, jvmFlags, jvm, warnings);
  }

  /** Whether it says nothing of the heap itself, but at most where its JVM runs. */
  public boolean isBlank() {
    Values own = settings.only(name -> !CommonSettings.isOfPlatform(name));
    return plan == null && barrier == null && jvmFlags == null && own.byName().isEmpty();
  }

  /** Fills in every value, and refuses one that is not allowed. */
  public HeapConfig resolve() {
    return new Resolution(this).config();
  }
}
