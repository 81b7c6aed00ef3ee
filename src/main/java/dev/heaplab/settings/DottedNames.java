package dev.heaplab.settings;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nested JSON objects, addressed by names such as {@code cards.scanned}. */
public final class DottedNames {
  private DottedNames() {}

  /**
   * Groups the values by the part of their names before the dot, and keeps their order. A group of
   * nothing but nulls is itself null.
   */
  public static Map<String, @Nullable Object> nest(Map<String, ? extends @Nullable Object> flat) {
    Map<String, @Nullable Object> nested = new LinkedHashMap<>();
    Map<String, Map<String, @Nullable Object>> groups = new HashMap<>();
    flat.forEach(
        (name, value) -> {
          int dot = name.indexOf('.');
          if (dot < 0) {
            nested.put(name, value);
          } else {
            Map<String, @Nullable Object> group =
                groups.computeIfAbsent(name.substring(0, dot), _ -> new LinkedHashMap<>());
            group.put(name.substring(dot + 1), value);
            nested.put(name.substring(0, dot), group);
          }
        });
    groups.forEach(
        (name, group) -> {
          if (group.values().stream().allMatch(Objects::isNull)) {
            nested.put(name, null);
          }
        });
    return nested;
  }

  /** Null if the value, or the object that would hold it, is absent. */
  public static @Nullable Object find(Map<?, ?> nested, String name) {
    int dot = name.indexOf('.');
    if (dot < 0) {
      return nested.get(name);
    }
    return nested.get(name.substring(0, dot)) instanceof Map<?, ?> group
        ? group.get(name.substring(dot + 1))
        : null;
  }

  /** Refuses a field that is not among the names. */
  public static void requireKnown(Map<?, ?> nested, List<String> names) {
    requireKnown("", nested, names);
  }

  private static void requireKnown(String prefix, Map<?, ?> nested, List<String> names) {
    nested.forEach(
        (key, value) -> {
          String field = key.toString();
          boolean isLeaf = !field.contains(".") && names.contains(field);
          List<String> members = isLeaf ? List.of() : namesUnder(field + ".", names);
          if (!isLeaf && (members.isEmpty() || field.contains("."))) {
            throw InvalidSettingException.unknownField(
                prefix,
                field,
                names.stream().map(name -> name.split("\\.", 2)[0]).distinct().toList());
          }
          if (value != null && !isLeaf) {
            if (!(value instanceof Map<?, ?> group)) {
              throw InvalidSettingException.mustBe(prefix + field, value, "an object");
            }
            requireKnown(prefix + field + ".", group, members);
          }
        });
  }

  private static List<String> namesUnder(String prefix, List<String> names) {
    return names.stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .toList();
  }
}
