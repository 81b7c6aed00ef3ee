package dev.heaplab.service.api;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import dev.heaplab.settings.ValueType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Binds a request to records, and words each failure as a field, its value and what is allowed. */
public final class Binding {
  private static final int SHOWN_BYTES = 1024;

  /** Above the longest pasted command line, even if all of it is escaped. */
  private static final int MAX_SETTINGS_BYTES = 4 << 20;

  private static final int MAX_SETTINGS_VALUES = 20_000;

  private Binding() {}

  public static <T> T bind(JsonNode request, Class<T> type) {
    try {
      return Json.MAPPER.treeToValue(request, type);
    } catch (JacksonException failure) {
      throw explain(request, failure);
    }
  }

  /**
   * Binds the fields that one record has, where a request holds those of several side by side. See
   * {@link #requireKnownFields}.
   */
  public static <T extends Record> T bindPart(ObjectNode request, Class<T> type) {
    return bind(Json.object().setAll(request).retain(fieldsOf(type)), type);
  }

  /** Refuses a field that none of the records has. */
  public static void requireKnownFields(ObjectNode request, Class<?>... parts) {
    List<String> known = Arrays.stream(parts).flatMap(part -> fieldsOf(part).stream()).toList();
    for (String name : request.propertyNames()) {
      if (!known.contains(name)) {
        throw unknownField("", name, known);
      }
    }
  }

  /** For a request that holds no script, and that its reader copies. */
  public static void requireSmall(String what, JsonNode request) {
    if (values(request) > MAX_SETTINGS_VALUES || JsonSize.of(request) > MAX_SETTINGS_BYTES) {
      throw Refusal.tooLarge(
          "%s may have at most %d values in %s"
              .formatted(what, MAX_SETTINGS_VALUES, Refusal.size(MAX_SETTINGS_BYTES)));
    }
  }

  private static long values(JsonNode node) {
    return 1 + node.valueStream().mapToLong(Binding::values).sum();
  }

  /** Runs the reading of one field's value, so that its refusals name the whole path. */
  public static <T> T within(String field, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Refusal refusal) {
      throw refusal.under(field);
    } catch (InvalidSettingException setting) {
      throw Refusal.of(field, setting);
    }
  }

  /** A value as a message shows it. */
  public static String show(JsonNode value) {
    return value.isMissingNode()
        ? "missing"
        : Spelling.shorten(JsonSize.keeping(SHOWN_BYTES, value).head());
  }

  private static List<String> fieldsOf(Class<?> record) {
    return Arrays.stream(record.getRecordComponents()).map(RecordComponent::getName).toList();
  }

  private static RuntimeException explain(JsonNode request, JacksonException failure) {
    String path = "";
    String parent = "";
    JsonNode value = request;
    for (JacksonException.Reference step : failure.getPath()) {
      String name = step.getPropertyName();
      parent = path;
      path = name == null ? path + "[" + step.getIndex() + "]" : join(path, name);
      value = name == null ? value.path(step.getIndex()) : value.path(name);
    }
    if (failure.getCause() instanceof InvalidSettingException setting) {
      return Refusal.of(path, setting);
    }
    return switch (failure) {
      case UnrecognizedPropertyException unknown ->
          unknownField(
              parent,
              unknown.getPropertyName(),
              unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList());
      case InvalidTypeIdException untagged -> {
        Variants.Family family = Variants.of(untagged.getBaseType().getRawClass());
        yield value.isObject()
            ? mustBe(
                join(path, family.tag()),
                value.path(family.tag()),
                oneOf(new TreeSet<>(family.members().keySet())))
            : mustBe(path, value, "an object with the field " + family.tag());
      }
      case InvalidNullException _ ->
          Refusal.badField(path, "is null, but a list may hold no nulls");
      case MismatchedInputException mismatch ->
          mustBe(
              path,
              value,
              expected(Objects.requireNonNullElse(mismatch.getTargetType(), Object.class)));
      default -> failure;
    };
  }

  private static Refusal mustBe(String field, JsonNode value, String allowed) {
    return Refusal.badField(field, "is " + show(value) + ", but must be " + allowed);
  }

  private static Refusal unknownField(String parent, String name, List<String> known) {
    return Refusal.of(
        "",
        InvalidSettingException.unknownField(parent.isEmpty() ? "" : parent + ".", name, known));
  }

  private static String join(String parent, String name) {
    return parent.isEmpty() ? name : parent + "." + name;
  }

  static String expected(Class<?> type) {
    if (type.isEnum()) {
      return oneOf(
          Arrays.stream(type.getEnumConstants())
              .map(constant -> Spelling.of((Enum<?>) constant))
              .toList());
    }
    if (Collection.class.isAssignableFrom(type)) {
      return "a list";
    }
    return Map.<Class<?>, String>of(
            Scalars.Size.class, ValueType.SIZE.expected(),
            Integer.class, "a whole number that fits 32 bits",
            Long.class, ValueType.WHOLE.expected(),
            Double.class, "a number",
            Boolean.class, ValueType.SWITCH.expected(),
            String.class, "a string",
            ArrayNode.class, "a list")
        .getOrDefault(type, "an object");
  }

  private static String oneOf(Collection<String> names) {
    return "one of " + String.join(", ", names);
  }
}
