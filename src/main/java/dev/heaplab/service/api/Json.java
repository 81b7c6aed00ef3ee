package dev.heaplab.service.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import dev.heaplab.memory.Orderings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.json.ProblemDetailJacksonMixin;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The one JSON dialect of requests, responses and storage. */
public final class Json {
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new Scalars())
          .addModule(new Variants())
          .addHandler(new Variants.Spelling())
          .addMixIn(Orderings.class, OrderingsByName.class)
          .addMixIn(ProblemDetail.class, ProblemDetailJacksonMixin.class)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .withConfigOverride(
              List.class,
              lists -> lists.setNullHandling(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
          .build();

  private interface OrderingsByName {
    @JsonValue
    @SuppressWarnings("UnusedMethod") // Jackson matches it by name
    Map<String, String> toNames();
  }

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static String write(@Nullable Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** Reads what {@link #write} wrote. Requests go through {@link Binding}. */
  public static JsonNode read(String stored) {
    return MAPPER.readTree(stored);
  }

  /**
   * Turns a stored tree back into its record, although the record may have gained or lost fields
   * since.
   */
  public static <T> T restore(JsonNode stored, Class<T> type) {
    return MAPPER
        .readerFor(type)
        .without(
            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
            DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
        .readValue(stored);
  }

  public static JsonNode tree(@Nullable Object value) {
    return MAPPER.valueToTree(value);
  }

  /** The tree of a record or map. */
  public static ObjectNode fields(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** Keeps a whole number from being written as 600.0 or 1.2E7. */
  public static Number plain(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e18) {
      return (long) value;
    }
    return value;
  }

  /** A constant as the API spells it. */
  public static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Reads a constant in any letter case, with {@code -} or {@code _}. */
  public static <E extends Enum<E>> E constant(Class<E> type, String field, String text) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> name(constant).equals(canonical(text)))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.badField(
                    field,
                    "is " + Refusal.quote(text) + ", but must be " + Binding.expected(type)));
  }

  static String canonical(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }
}
