package dev.heaplab.settings;

import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values that a setting takes.
 *
 * @param name what a form needs to know: {@code size}, {@code number} or {@code switch}
 * @param expected the same for an error message
 * @param reader from a request's value; null if it is not of this type
 */
public record ValueType<T>(
    String name, Class<T> javaType, String expected, Function<Object, @Nullable T> reader) {
  public static final ValueType<Long> SIZE =
      new ValueType<>(
          "size",
          Long.class,
          "a byte count or a size such as \"64m\", \"10000k\" or \"1G\", within range",
          ValueType::size);

  public static final ValueType<Long> WHOLE =
      new ValueType<>("number", Long.class, "a whole number that fits 64 bits", ValueType::whole);

  public static final ValueType<Boolean> SWITCH =
      new ValueType<>(
          "switch",
          Boolean.class,
          "true or false",
          value -> value instanceof Boolean on ? on : null);

  public T read(String field, Object value) {
    T result = reader.apply(value);
    if (result == null) {
      throw InvalidSettingException.mustBe(field, value, expected);
    }
    return result;
  }

  private static @Nullable Long size(Object value) {
    return value instanceof String text ? Sizes.read(text).orElse(null) : whole(value);
  }

  /** {@code 1e6} is whole, and {@code 1.5} is never rounded. */
  private static @Nullable Long whole(Object value) {
    try {
      return value instanceof Number ? new BigDecimal(value.toString()).longValueExact() : null;
    } catch (ArithmeticException | NumberFormatException _) {
      return null;
    }
  }
}
