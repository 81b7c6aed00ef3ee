package dev.heaplab.hotspot.flags;

import static java.util.Objects.requireNonNull;

import dev.heaplab.settings.DottedNames;
import dev.heaplab.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives each setting its value, and remembers it for the echo. A request's own field wins over a
 * pasted flag, and that over the default.
 */
public final class Resolver {
  private final Map<String, @Nullable Object> given;
  private final JvmFlags flags;
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();

  public Resolver(Map<String, @Nullable Object> given, JvmFlags flags) {
    this.given = given;
    this.flags = flags;
  }

  public JvmFlags flags() {
    return flags;
  }

  /** Whether the request itself has a field. */
  public boolean isGiven(String name) {
    return DottedNames.find(given, name) != null;
  }

  /** For a setting that declares its default. */
  public <T> T get(Setting<T> setting) {
    return get(setting, () -> requireNonNull(setting.absent()));
  }

  /** For a setting whose default follows from others. */
  public <T> T get(Setting<T> setting, Supplier<T> derived) {
    T value = find(setting).orElseGet(() -> setting.read(derived.get()));
    values.put(setting.name(), value);
    return value;
  }

  /** For a setting that may stay without a value. */
  public <T> Optional<T> find(Setting<T> setting) {
    Object value = DottedNames.find(given, setting.name());
    String flag = setting.jvmFlag();
    if (value == null && flag != null) {
      value = flags.value(flag).orElse(null);
    }
    Optional<T> result = Optional.ofNullable(value).map(setting::read);
    values.put(setting.name(), result.orElse(null));
    return result;
  }

  /** Echoes a value that no {@link Setting} reads. */
  public void echo(String name, @Nullable Object value) {
    values.put(name, value);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** By dotted name, in the order in which they were resolved. */
  public Map<String, @Nullable Object> values() {
    return Collections.unmodifiableMap(values);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
