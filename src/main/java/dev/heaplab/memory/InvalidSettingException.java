package dev.heaplab.memory;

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
}
