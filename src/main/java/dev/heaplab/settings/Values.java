package dev.heaplab.settings;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Settings with their values, each already of its setting's type.
 *
 * @param byName by dotted name, in order. Null is a setting that was left without a value.
 */
public record Values(Map<String, @Nullable Object> byName) {
  public static final Values NONE = new Values(Map.of());

  public Values {
    byName = Collections.unmodifiableMap(new LinkedHashMap<>(byName));
  }

  public <T> Optional<T> get(Setting<T> setting) {
    return Optional.ofNullable(byName.get(setting.name())).map(setting.type().javaType()::cast);
  }

  public boolean has(Setting<?> setting) {
    return get(setting).isPresent();
  }

  /** Null takes the value away. */
  public <T> Values with(Setting<T> setting, @Nullable T value) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(byName);
    changed.put(setting.name(), value);
    return new Values(changed);
  }

  public Values only(Predicate<String> names) {
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(byName);
    kept.keySet().removeIf(names.negate());
    return new Values(kept);
  }
}
