package dev.heaplab.settings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request's field as the API describes it, which is enough to build a form.
 *
 * @param type "size", "number", "switch", "choice", "json", "input" for the name of an upload, or
 *     "optional" for an object that may be left out
 * @param defaultValue null if there is none, or if it follows from other fields
 * @param derivation how it then follows
 * @param choices the values of a "choice", or the kinds of an "input"
 */
public record FieldDescription(
    String name,
    String type,
    @Nullable String help,
    @Nullable Object defaultValue,
    @Nullable String derivation,
    @Nullable List<?> choices,
    @Nullable String jvmFlag) {

  /** The same field as a choice among a few values. */
  public FieldDescription among(List<?> values) {
    return new FieldDescription(name, "choice", help, defaultValue, derivation, values, jvmFlag);
  }
}
