package dev.heaplab.hotspot.flags;

import static java.util.Objects.requireNonNull;

import dev.heaplab.hotspot.Machine;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Setting;
import dev.heaplab.settings.Values;
import java.util.ArrayList;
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
  private final Values given;
  private final JvmFlags flags;
  private final Machine machine;
  private final int jdk;
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();

  public Resolver(Values given, JvmFlags flags, Machine machine, int jdk) {
    this.given = given;
    this.flags = flags;
    this.machine = machine;
    this.jdk = jdk;
  }

  public JvmFlags flags() {
    return flags;
  }

  public Machine machine() {
    return machine;
  }

  public int jdk() {
    return jdk;
  }

  /** The request's own field, whatever the flags say. It is not echoed. */
  public <T> Optional<T> field(Setting<T> setting) {
    Optional<T> value = given.get(setting);
    if (value.isPresent() && value.get() instanceof Long number) {
      InvalidSettingException.requireRange(setting.name(), number, setting.min(), setting.max());
    }
    return value;
  }

  public boolean isField(Setting<?> setting) {
    return given.has(setting);
  }

  /** For a setting that declares its default. */
  public <T> T get(Setting<T> setting) {
    return get(setting, () -> requireNonNull(setting.absent()));
  }

  /** For a setting whose default follows from others. */
  public <T> T get(Setting<T> setting, Supplier<T> derived) {
    T value = find(setting).orElseGet(derived);
    echo(setting, value);
    return value;
  }

  public int getInt(Setting<Long> setting) {
    return Math.toIntExact(get(setting));
  }

  /** For a setting that may stay without a value. */
  public <T> Optional<T> find(Setting<T> setting) {
    Optional<T> value = field(setting).or(() -> fromFlag(setting));
    echo(setting, value.orElse(null));
    return value;
  }

  private <T> Optional<T> fromFlag(Setting<T> setting) {
    String flag = setting.jvmFlag();
    if (flag == null) {
      return Optional.empty();
    }
    Optional<T> value = flags.value(flag).map(setting.type().javaType()::cast);
    if (value.isPresent() && !setting.allows(value.get())) {
      throw refusal(setting, "from " + setting.min() + " to " + setting.max());
    }
    return value;
  }

  /** Refuses a setting's value where it was given: as a field, or else among the flags. */
  public InvalidSettingException refusal(Setting<?> setting, String allowed) {
    String flag = setting.jvmFlag();
    return isField(setting) || flag == null || !flags.isPasted(flag)
        ? InvalidSettingException.mustBe(
            setting.name(), given.get(setting).map(Object.class::cast).orElse(null), allowed)
        : JvmFlags.refusal("has " + flags.shown(flag) + ", but the value must be " + allowed);
  }

  /** Refuses two resolved settings unless the first is at most the second. */
  public void requireAtMost(Setting<Long> lower, Setting<Long> upper) {
    long low = values().get(lower).orElseThrow();
    long high = values().get(upper).orElseThrow();
    if (low > high) {
      throw isGiven(lower)
          ? refusal(lower, "at most " + nameOf(upper, lower) + ", " + high)
          : refusal(upper, "at least " + nameOf(lower, upper) + ", " + low);
    }
  }

  /** As a field or as a flag. */
  public boolean isGiven(Setting<?> setting) {
    return isField(setting) || (setting.jvmFlag() != null && flags.has(setting.jvmFlag()));
  }

  private String nameOf(Setting<?> setting, Setting<?> refused) {
    return isField(refused) ? setting.name() : requireNonNull(setting.jvmFlag());
  }

  /** Says what a setting came to, where that is not simply what was asked for. */
  public <T> void echo(Setting<T> setting, @Nullable T value) {
    values.put(setting.name(), value);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** In the order in which they were resolved. */
  public Values values() {
    return new Values(values);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
