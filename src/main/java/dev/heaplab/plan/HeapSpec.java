package dev.heaplab.plan;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.hotspot.flags.JvmFlags;
import dev.heaplab.hotspot.flags.PastedText;
import dev.heaplab.hotspot.flags.Resolver;
import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.FieldDescription;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Spelling;
import dev.heaplab.settings.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A heap as it was asked for: a request's fields, as maps, numbers, strings and booleans. */
public record HeapSpec(Map<String, @Nullable Object> fields) {
  private static final List<Integer> CARD_SIZES = List.of(32, 64, 128, 256, 512, 1024);

  private static final long MIN_SIZE = 256L << 10;

  /** Compressed references reach 32 GiB. */
  private static final long MAX_SIZE = 31L << 30;

  private static final String FLAGS_USED = "jvmFlagsUsed";
  private static final String FLAGS_UNUSED = "jvmFlagsUnused";

  public static final Setting<Long> SIZE =
      Setting.of("size", ValueType.SIZE, 96L << 20, "From 256k to 31g").flag("MaxHeapSize");
  public static final Setting<Long> CARD_SIZE =
      Setting.of("cardSize", ValueType.SIZE, 512L, "In bytes").flag("GCCardSizeInBytes");
  public static final Setting<Boolean> COMPACT_HEADERS =
      Setting.of("compactHeaders", ValueType.SWITCH, false, "8-byte headers")
          .flag("UseCompactObjectHeaders");

  /** Every field that some plan takes, by its dotted name. */
  public static List<String> fieldNames() {
    return Stream.of(
            Stream.of(
                SIZE.name(), CARD_SIZE.name(), "collector", "barrier", COMPACT_HEADERS.name()),
            settingsOfAllPlans().map(Setting::name),
            Stream.of("orderings", "jvmFlags"))
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  /** The fields that a heap of one plan takes, but for its orderings and pasted flags. */
  public static List<FieldDescription> describe(Plan plan) {
    List<String> barriers = plan.barriers().stream().map(BarrierKind::name).toList();
    return Stream.concat(
            Stream.of(
                new FieldDescription(
                    "barrier", "choice", null, barriers.getFirst(), null, barriers, null),
                SIZE.describe(),
                CARD_SIZE.describe().among(CARD_SIZES),
                COMPACT_HEADERS.describe()),
            plan.settings().stream().map(Setting::describe))
        .toList();
  }

  private static Stream<Setting<?>> settingsOfAllPlans() {
    return Plans.all().stream().flatMap(plan -> plan.settings().stream());
  }

  /** Fills in every value, and refuses one that is not allowed. */
  public HeapConfig resolve() {
    DottedNames.requireKnown(withoutAnswers(fields), fieldNames());
    PastedText pasted = new PastedText(field("jvmFlags", String.class, "a string"));
    Object collector = fields.get("collector");
    return collector == null
        ? resolveByFlags(pasted)
        : resolveFor(
            new PlanChoice(Plans.named(collector), "gives way to the field collector"), pasted);
  }

  /** The fields without those that only an echo has, so that an echo is also a valid request. */
  public static Map<String, @Nullable Object> withoutAnswers(Map<String, @Nullable Object> fields) {
    Map<String, @Nullable Object> request = new LinkedHashMap<>(fields);
    request.keySet().removeAll(List.of(FLAGS_USED, FLAGS_UNUSED));
    return request;
  }

  /** A collector's flag never turns a request that the default plan accepts into a refusal. */
  private HeapConfig resolveByFlags(PastedText pasted) {
    Plan usual = Plans.byDefault();
    List<String> named = PlanChoice.named(new JvmFlags(pasted));
    Plan asked = named.size() == 1 ? PlanChoice.modelOf(named.getFirst()).orElse(usual) : usual;
    if (asked.equals(usual)) {
      return resolveFor(new PlanChoice(usual, "conflicts with another collector's flag"), pasted);
    }
    List<String> foreign = fieldsNotTakenBy(asked);
    if (!foreign.isEmpty()) {
      String obstacle =
          "gives way to %s, which %s does not take"
              .formatted(String.join(", ", foreign), asked.title());
      return resolveFor(new PlanChoice(usual, obstacle), pasted);
    }
    try {
      return resolveFor(new PlanChoice(asked, ""), pasted);
    } catch (InvalidSettingException refusal) {
      if (!fieldsNotTakenBy(usual).isEmpty()) {
        throw refusal;
      }
      String obstacle =
          "gives way to the rest of the request (for %s, %s)"
              .formatted(asked.title(), refusal.getMessage());
      try {
        return resolveFor(new PlanChoice(usual, obstacle), pasted);
      } catch (InvalidSettingException _) {
        throw refusal;
      }
    }
  }

  private HeapConfig resolveFor(PlanChoice choice, PastedText pasted) {
    Plan plan = choice.plan();
    Resolver settings = new Resolver(fields, new JvmFlags(pasted));
    FlagWarnings.add(settings, choice);
    long size = size(settings);
    int cardSize = cardSize(settings);
    settings.echo("collector", plan.name());
    BarrierKind barrier = barrier(plan, settings.flags());
    settings.echo("barrier", barrier.name());
    boolean compactHeaders = settings.get(COMPACT_HEADERS);
    Plan.Blueprint blueprint = plan.configure(settings, size, cardSize);
    warnOfOtherPlansSettings(plan, settings);
    Orderings orderings = Orderings.parse(orderings(), settings::warn);
    settings.echo("orderings", orderings.toNames());
    settings.echo("jvmFlags", pasted.text());
    echoFlags(plan, settings);
    return new HeapConfig(
        plan,
        barrier,
        new HeapLayout(blueprint.heapBytes(), cardSize, compactHeaders, plan.sideTables()),
        orderings,
        blueprint,
        settings.values(),
        settings.warnings());
  }

  private static void echoFlags(Plan plan, Resolver settings) {
    JvmFlags flags = settings.flags();
    if (flags.werePasted()) {
      // A plan may echo another plan's settings, which have no effect on it.
      List<String> own = flagsOf(plan.settings().stream());
      flagsOf(settingsOfAllPlans()).stream()
          .filter(flag -> !own.contains(flag) && plan.jvmFlag().isEmpty())
          .forEach(flag -> flags.setUsed(flag, false));
      settings.echo(FLAGS_USED, flags.used());
      settings.echo(FLAGS_UNUSED, flags.unused());
    }
  }

  private static List<String> flagsOf(Stream<Setting<?>> settings) {
    return settings.flatMap(setting -> Stream.ofNullable(setting.jvmFlag())).toList();
  }

  private static long size(Resolver settings) {
    long size = settings.get(SIZE);
    if (size < MIN_SIZE || size > MAX_SIZE) {
      throw new InvalidSettingException(
          "size", "is " + size + " bytes, but must be from 256k to 31g");
    }
    return size;
  }

  private static int cardSize(Resolver settings) {
    long cardSize = settings.get(CARD_SIZE);
    if (CARD_SIZES.stream().noneMatch(allowed -> allowed == cardSize)) {
      throw InvalidSettingException.mustBe("cardSize", cardSize, "a power of two from 32 to 1024");
    }
    return (int) cardSize;
  }

  private BarrierKind barrier(Plan plan, JvmFlags flags) {
    Object given = fields.get("barrier");
    if (given != null) {
      return Spelling.choose("barrier", given, plan.barriers(), BarrierKind::name);
    }
    return plan.barriers().stream()
        .filter(barrier -> barrier.jvmFlag() != null && flags.isOn(barrier.jvmFlag()))
        .findFirst()
        .orElse(plan.barriers().getFirst());
  }

  /** Such a field is checked but not refused, so that a sweep can vary the collector. */
  private void warnOfOtherPlansSettings(Plan plan, Resolver settings) {
    List<String> idle = fieldsNotTakenBy(plan);
    Resolver unused = new Resolver(fields, JvmFlags.none());
    settingsOfAllPlans().filter(setting -> idle.contains(setting.topField())).forEach(unused::find);
    if (!idle.isEmpty()) {
      settings.warn(
          String.join(", ", idle)
              + (idle.size() == 1 ? " has" : " have")
              + " no effect on "
              + plan.title());
    }
  }

  private List<String> fieldsNotTakenBy(Plan plan) {
    List<String> taken = plan.settings().stream().map(Setting::topField).toList();
    return settingsOfAllPlans()
        .map(Setting::topField)
        .distinct()
        .filter(field -> fields.get(field) != null && !taken.contains(field))
        .toList();
  }

  private Map<String, @Nullable Object> orderings() {
    Map<String, @Nullable Object> bySite = new LinkedHashMap<>();
    Map<?, ?> given = field("orderings", Map.class, "an object");
    if (given != null) {
      given.forEach((site, ordering) -> bySite.put(site.toString(), ordering));
    }
    return bySite;
  }

  private <T> @Nullable T field(String name, Class<T> type, String expected) {
    Object value = fields.get(name);
    if (value != null && !type.isInstance(value)) {
      throw InvalidSettingException.mustBe(name, value, expected);
    }
    return type.cast(value);
  }
}
