package dev.heaplab.settings;

import org.jspecify.annotations.Nullable;

/**
 * One field of a heap's request, declared once for reading, checking, echoing and forms.
 *
 * @param name the field; {@code a.b} is {@code b} in the object {@code a}
 * @param absent the default, or null if it follows from other settings
 * @param derivation how it follows from them, in a few words
 * @param jvmFlag the {@code -XX} flag that sets it, if any
 * @param isAssumption whether it tells the simulation what no flag could tell a JVM
 */
public record Setting<T>(
    String name,
    ValueType<T> type,
    String help,
    @Nullable T absent,
    @Nullable String derivation,
    @Nullable String jvmFlag,
    boolean isAssumption,
    long min,
    long max) {

  public static <T> Setting<T> of(String name, ValueType<T> type, T absent, String help) {
    return new Setting<>(
        name, type, help, absent, null, null, false, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static <T> Setting<T> derived(
      String name, ValueType<T> type, String derivation, String help) {
    return new Setting<>(
        name, type, help, null, derivation, null, false, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** A whole number from 0 to 100 that a flag sets. */
  public static Setting<Long> percent(String name, String flag, long absent, String help) {
    return of(name, ValueType.WHOLE, absent, help).flag(flag).range(0, 100);
  }

  public Setting<T> flag(String flag) {
    return new Setting<>(name, type, help, absent, derivation, flag, false, min, max);
  }

  public Setting<T> asAssumption() {
    return new Setting<>(name, type, help, absent, derivation, jvmFlag, true, min, max);
  }

  public Setting<T> range(long least, long most) {
    return new Setting<>(name, type, help, absent, derivation, jvmFlag, isAssumption, least, most);
  }

  /** The field at the top of the request that holds this one. */
  public String topField() {
    return name.replaceFirst("\\..*", "");
  }

  public boolean allows(T value) {
    return !(value instanceof Long number) || (number >= min && number <= max);
  }

  public FieldDescription describe() {
    return new FieldDescription(name, type.name(), help, absent, derivation, null, jvmFlag);
  }
}
