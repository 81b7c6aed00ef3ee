package dev.heaplab.service.upgrade;

import dev.heaplab.service.api.Json;
import dev.heaplab.settings.Sizes;
import dev.heaplab.settings.Spelling;
import dev.heaplab.settings.ValueType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The settings that a heap's definition stood for under schema V1. It must not change. */
final class FormerHeap {
  static final String DEFAULT_COLLECTOR = "generational";

  private static final Pattern OPTION =
      Pattern.compile("-X(mx|ms|mn)(.*)|-XX:([+-])(\\w+)|-XX:(\\w+)=(.*)", Pattern.DOTALL);

  private final Map<String, @Nullable Object> given;
  private final Map<String, String> flags = new HashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();

  private FormerHeap(ObjectNode definition) {
    given = Json.plainMap(definition);
    FormerCommandLine.options(definition.path("jvmFlags").asString("")).forEach(this::read);
  }

  /** The value of each field that flags could set, and that the definition leaves out. */
  static Map<String, Object> impliedFields(ObjectNode definition) {
    return new FormerHeap(definition).resolve();
  }

  private void read(String text) {
    Matcher option = OPTION.matcher(text);
    if (!option.matches()) {
      return;
    }
    if ("mx".equals(option.group(1))) {
      flags.put("MaxHeapSize", option.group(2));
    } else if ("mn".equals(option.group(1))) {
      List.of("NewSize", "MaxNewSize").forEach(flag -> flags.put(flag, option.group(2)));
    } else if (text.equals("-XX:+AlwaysTenure")) {
      flags.put("MaxTenuringThreshold", "0");
    } else if (text.equals("-XX:+NeverTenure")) {
      flags.putAll(Map.of("MaxTenuringThreshold", "16", "TargetSurvivorRatio", "100"));
    } else if (option.group(3) != null) {
      flags.put(option.group(4), option.group(3));
    } else if (option.group(5) != null) {
      flags.put(option.group(5), option.group(6));
    }
  }

  private Map<String, Object> resolve() {
    boolean concurrent =
        given.get("collector") instanceof String name
            && Spelling.canonical(name).equals("concurrent");
    long size = number("size", "MaxHeapSize", 96L << 20);
    long cardSize = number("cardSize", "GCCardSizeInBytes", 512);
    long unit = 4096 * (concurrent ? 1 : Math.max(1, cardSize));
    long byRatio = Math.ceilDiv(size, unit) * unit / Math.max(1, flag("NewRatio").orElse(2L) + 1);
    number("youngSize", "MaxNewSize", Math.max(byRatio, flag("NewSize").orElse(0L)));
    number("survivorRatio", "SurvivorRatio", 8);
    number("maxTenuringThreshold", "MaxTenuringThreshold", 15);
    number("targetSurvivorRatio", "TargetSurvivorRatio", 50);
    number("deadRatio", "MarkSweepDeadRatio", 5);
    values.put("compactHeaders", "+".equals(flags.get("UseCompactObjectHeaders")));
    String usualBarrier = concurrent ? "cell_state" : "card";
    values.put(
        "barrier", "+".equals(flags.get("UseCondCardMark")) ? "conditional_card" : usualBarrier);
    values.keySet().removeIf(field -> given.get(field) != null);
    return values;
  }

  private long number(String field, String flag, long absent) {
    Object own = given.get(field);
    long value = own == null ? flag(flag).orElse(absent) : ValueType.SIZE.read(field, own);
    values.put(field, value);
    return value;
  }

  private Optional<Long> flag(String name) {
    return Optional.ofNullable(flags.get(name)).flatMap(Sizes::read);
  }
}
