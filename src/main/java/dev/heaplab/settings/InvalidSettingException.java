package dev.heaplab.settings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A setting that the user can correct. The message names the field, its value and what is allowed.
 */
public final class InvalidSettingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String field;

  /** The message is {@code field + " " + problem}. */
  public InvalidSettingException(String field, String problem) {
    super(field + " " + problem);
    this.field = field;
  }

  /** The field as the API spells it, such as {@code orderings.cardLoad}. */
  public String field() {
    return field;
  }

  /** Refuses a value outside {@code min..max}, both included. */
  public static void requireRange(String field, long value, long min, long max) {
    if (value < min || value > max) {
      throw new InvalidSettingException(
          field, "is " + value + ", but must be from " + min + " to " + max);
    }
  }

  /** Refuses a value that is not what {@code allowed} describes. */
  public static InvalidSettingException mustBe(
      String field, @Nullable Object value, String allowed) {
    return new InvalidSettingException(
        field, "is " + Spelling.show(value) + ", but must be " + allowed);
  }

  /** Refuses a field of the object at {@code prefix}, which is empty or ends in a dot. */
  public static InvalidSettingException unknownField(
      String prefix, String name, List<String> known) {
    String hint =
        known.stream()
            .filter(field -> field.equalsIgnoreCase(name.replaceAll("[-_ ]", "")))
            .findFirst()
            .map(field -> " (did you mean " + field + "?)")
            .orElse("");
    String allowed =
        known.isEmpty() ? "none is allowed here" : "the fields are " + String.join(", ", known);
    return new InvalidSettingException(
        prefix + Spelling.shorten(name), "is not a field" + hint + "; " + allowed);
  }
}
