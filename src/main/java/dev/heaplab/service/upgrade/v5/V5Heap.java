package dev.heaplab.service.upgrade.v5;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The echo that a definition had: each field, from the definition, its flags or the default. */
public final class V5Heap {
  /** A whole number's field and flag, its default if it has one, and its range. */
  private record Field(String name, String flag, @Nullable Long usual, long min, long max) {}

  private static final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final long MIB = 1 << 20;
  private static final long MOST = Long.MAX_VALUE;
  private static final List<Field> TENURING =
      List.of(
          new Field("survivorRatio", "SurvivorRatio", 8L, 1, Integer.MAX_VALUE),
          new Field("maxTenuringThreshold", "MaxTenuringThreshold", 15L, 0, 16),
          percent("targetSurvivorRatio", "TargetSurvivorRatio", 50));
  private static final Field DEAD_RATIO = percent("deadRatio", "MarkSweepDeadRatio", 5);
  private static final List<Field> OF_G1 =
      List.of(
          percent("newSizePercent", "G1NewSizePercent", 5),
          percent("maxNewSizePercent", "G1MaxNewSizePercent", 60),
          new Field("maxGCPauseMillis", "MaxGCPauseMillis", 200L, 1, MOST),
          new Field("mixedGCCountTarget", "G1MixedGCCountTarget", 8L, 0, Integer.MAX_VALUE),
          percent("heapWastePercent", "G1HeapWastePercent", 5),
          percent("mixedGCLiveThresholdPercent", "G1MixedGCLiveThresholdPercent", 85),
          percent("oldCSetRegionThresholdPercent", "G1OldCSetRegionThresholdPercent", 10),
          new Field("reservePercent", "G1ReservePercent", 10L, 0, 50),
          percent("initiatingHeapOccupancyPercent", "InitiatingHeapOccupancyPercent", 45),
          percent("regionDeadRatio", "MarkSweepDeadRatio", 5),
          new Field("markingDelay", "", null, 0, MOST));
  private static final List<String> OTHER_COLLECTORS =
      List.of(
          "UseSerialGC",
          "UseParallelGC",
          "UseParallelOldGC",
          "UseZGC",
          "UseShenandoahGC",
          "UseConcMarkSweepGC",
          "UseParNewGC",
          "UseEpsilonGC");

  /** These counted as used where they had the value that was simulated. */
  private static final Map<String, Object> SIMULATED =
      Map.of(
          "UseCompressedOops",
          true,
          "UseCompressedClassPointers",
          true,
          "ObjectAlignmentInBytes",
          8L,
          "PretenureSizeThreshold",
          0L,
          "MarkSweepAlwaysCompactCount",
          4L,
          "PromotedPadding",
          3L,
          "AggressiveHeap",
          false,
          "UseTLAB",
          false);

  private final ObjectNode given;
  private final Flags flags;
  private final ObjectNode echo = JsonNodeFactory.instance.objectNode();

  private V5Heap(ObjectNode definition) {
    given = definition;
    flags = new Flags(definition.path("jvmFlags").asString(""));
  }

  /** Empty if the definition was refused. */
  public static Optional<ObjectNode> echo(ObjectNode definition) {
    if (definition.hasNonNull("collector")) {
      return as(canonical(definition.get("collector")), definition);
    }
    Flags flags = new V5Heap(definition).flags;
    boolean triesG1 =
        isOn(flags.peek("UseG1GC"))
            && OTHER_COLLECTORS.stream().noneMatch(flag -> isOn(flags.peek(flag)))
            && !definition.hasNonNull(DEAD_RATIO.name());
    return (triesG1 ? as("g1", definition) : Optional.<ObjectNode>empty())
        .or(() -> as("generational", definition));
  }

  private static Optional<ObjectNode> as(String collector, ObjectNode definition) {
    try {
      return Optional.of(new V5Heap(definition).resolve(collector));
    } catch (RefusedException _) {
      return Optional.empty();
    }
  }

  private ObjectNode resolve(String collector) {
    long size = get(new Field("size", "MaxHeapSize", 96 * MIB, 256 << 10, 31L << 30));
    long cardSize = get(new Field("cardSize", "GCCardSizeInBytes", 512L, 32, 1024));
    require(Long.bitCount(cardSize) == 1);
    echo.put("collector", collector).put("barrier", barrier(collector));
    getSwitch("compactHeaders", "UseCompactObjectHeaders", false);
    long heapBytes = alignUp(size, collector.equals("concurrent") ? 4096 : cardSize * 4096);
    if (collector.equals("g1")) {
      resolveG1(size, heapBytes);
    } else {
      resolveSerial(heapBytes, collector.equals("concurrent"));
    }
    TENURING.forEach(this::get);
    echo.set("orderings", given.get("orderings"));
    echo.set("jvmFlags", given.get("jvmFlags"));
    if (given.hasNonNull("jvmFlags")) {
      listFlags(collector);
    }
    return echo;
  }

  private String barrier(String collector) {
    boolean isG1 = collector.equals("g1");
    if (given.hasNonNull("barrier")) {
      String barrier = canonical(given.get("barrier"));
      require(barrier.equals("snapshot") == isG1);
      return barrier;
    }
    if (isG1) {
      return "snapshot";
    }
    String usual = collector.equals("concurrent") ? "cell_state" : "card";
    return isOn(flags.use("UseCondCardMark")) ? "conditional_card" : usual;
  }

  private void resolveSerial(long heapBytes, boolean concurrent) {
    long most = concurrent ? heapBytes : heapBytes - 1;
    long young =
        find(new Field("youngSize", "", null, 1, most)).orElseGet(() -> youngBytes(heapBytes));
    require(young >= 1 && young <= most);
    echo.put("youngSize", young);
    get(DEAD_RATIO);
    long oldBytes = heapBytes - Math.max(192 << 10, young & -(64 << 10));
    baseline(concurrent ? Long.MIN_VALUE : 0, concurrent ? MOST : oldBytes);
  }

  private long youngBytes(long heapBytes) {
    long initialHeap = flags.isOnCommandLine("NewSize") ? initialHeapBytes(heapBytes) : 0;
    long limit = initialHeap > 0 ? initialHeap : heapBytes;
    Optional<Long> initial = number("NewSize").map(bytes -> leavingOld(bytes, limit));
    if (initial.isPresent() && initialHeap == heapBytes) {
      return initial.get();
    }
    long least =
        initial.orElse(given.hasNonNull("jvmFlags") ? leavingOld(1280 << 10, heapBytes) : 0);
    Optional<Long> most = number("MaxNewSize").map(bytes -> leavingOld(bytes, heapBytes));
    long ratio = most.isPresent() ? 2 : number("NewRatio").orElse(2L);
    require(ratio <= Integer.MAX_VALUE);
    return Math.max(least, most.orElse(heapBytes / (ratio + 1)));
  }

  private long initialHeapBytes(long heapBytes) {
    long initial = flags.number("InitialHeapSize").orElse(0L);
    if (initial >= flags.number("MaxHeapSize").orElse(0L)) {
      return heapBytes;
    }
    long cardSize = Math.clamp(flags.number("GCCardSizeInBytes").orElse(512L), 32, 1024);
    long unit = Long.highestOneBit(cardSize) * 4096;
    return Math.min(heapBytes, alignUp(Math.min(initial, heapBytes), unit));
  }

  private static long leavingOld(long youngBytes, long heapBytes) {
    return Math.clamp(youngBytes, 1, heapBytes - (64 << 10));
  }

  private void resolveG1(long size, long cardAlignedBytes) {
    long wanted =
        find(new Field("regionSize", "G1HeapRegionSize", null, 0, 512 * MIB))
            .filter(bytes -> bytes > 0)
            .orElse(Math.min(size / 2048, 32 * MIB));
    long regionBytes = Long.highestOneBit(2 * Math.max(MIB, wanted) - 1);
    require(regionBytes <= Math.max(MIB, size));
    echo.put("regionSize", regionBytes);
    long heapBytes = alignUp(cardAlignedBytes, regionBytes);
    Optional<Long> fixed = find(new Field("youngSize", "", null, 1, heapBytes));
    Optional<Long> least = find(new Field("minYoungSize", "NewSize", null, 0, MOST));
    Optional<Long> most = find(new Field("maxYoungSize", "MaxNewSize", null, 0, MOST));
    if (fixed.isEmpty() && least.equals(most)) {
      fixed =
          least.or(
              () -> number("NewRatio").map(ratio -> heapBytes / (Math.min(ratio, heapBytes) + 1)));
    }
    fixed.ifPresent(
        bytes ->
            echo.put("youngSize", Math.min(bytes, heapBytes))
                .putNull("minYoungSize")
                .putNull("maxYoungSize"));
    OF_G1.forEach(this::find);
    getSwitch("useAdaptiveIHOP", "G1UseAdaptiveIHOP", true);
    baseline(0, heapBytes - regionBytes);
  }

  private void baseline(long min, long max) {
    echo.putNull("baseline");
    if (given.hasNonNull("baseline")) {
      ObjectNode baseline = echo.putObject("baseline");
      for (String part : List.of("oldBytes", "promotedBytes")) {
        long bytes = own(given.get("baseline"), part).orElse(0L);
        require(bytes >= min && bytes <= max);
        baseline.put(part, bytes);
      }
    }
  }

  private void listFlags(String collector) {
    Optional<Long> most = flags.number("MaxHeapSize");
    if (most.isPresent()
        && most.equals(flags.number("InitialHeapSize"))
        && !given.hasNonNull("size")) {
      flags.use("InitialHeapSize");
    }
    Stream.of(Map.entry("g1", "UseG1GC"), Map.entry("generational", "UseSerialGC"))
        .filter(own -> own.getKey().equals(collector) && isOn(flags.peek(own.getValue())))
        .forEach(own -> flags.use(own.getValue()));
    SIMULATED.forEach(
        (flag, value) -> flags.peek(flag).filter(value::equals).ifPresent(_ -> flags.use(flag)));
    if (collector.equals("concurrent")) {
      TENURING.forEach(field -> flags.forget(field.flag()));
      Stream.of(DEAD_RATIO.flag(), "NewSize", "MaxNewSize").forEach(flags::forget);
    }
    flags.used().forEach(echo.putArray("jvmFlagsUsed")::add);
    flags.unused().forEach(echo.putArray("jvmFlagsUnused")::add);
  }

  private long get(Field field) {
    return find(field).orElseThrow();
  }

  private Optional<Long> find(Field field) {
    Optional<Long> value =
        own(given, field.name())
            .or(() -> number(field.flag()))
            .or(() -> Optional.ofNullable(field.usual()));
    value.ifPresent(number -> require(number >= field.min() && number <= field.max()));
    echo.put(field.name(), value.orElse(null));
    return value;
  }

  private void getSwitch(String field, String flag, boolean usual) {
    Object value =
        given.hasNonNull(field) ? given.get(field).asBoolean() : flags.use(flag).orElse(usual);
    require(value instanceof Boolean);
    echo.put(field, value.equals(true));
  }

  private static Optional<Long> own(JsonNode holder, String field) {
    JsonNode value = holder.path(field);
    if (value.isNumber()) {
      return Optional.of(value.decimalValue().longValue());
    }
    return value.isString() ? Flags.size(value.stringValue()) : Optional.empty();
  }

  private Optional<Long> number(String flag) {
    require(flags.use(flag).orElse(0L) instanceof Long);
    return flags.number(flag);
  }

  private static Field percent(String name, String flag, long usual) {
    return new Field(name, flag, usual, 0, 100);
  }

  private static boolean isOn(Optional<Object> value) {
    return value.equals(Optional.of(true));
  }

  private static String canonical(JsonNode name) {
    return name.asString().strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  private static long alignUp(long bytes, long unit) {
    return Math.ceilDiv(bytes, unit) * unit;
  }

  private static void require(boolean allowed) {
    if (!allowed) {
      throw new RefusedException();
    }
  }
}
