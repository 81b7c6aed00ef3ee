package dev.heaplab.service.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.json.ProblemDetailJacksonMixin;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The one JSON dialect of requests, responses and storage. */
public final class Json {
  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new Scalars())
          // An answer that fails half way must not be closed into valid JSON, or be sent in small
          // pieces.
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .addModule(new Variants())
          .addModule(new LongLists())
          .addHandler(new Variants.AnyCase())
          .addMixIn(ProblemDetail.class, ProblemDetailJacksonMixin.class)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .withConfigOverride(
              List.class,
              lists -> lists.setNullHandling(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
          .build();

  private static final JsonMapper PLAIN = JsonMapper.shared();

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static String write(@Nullable Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** Leaves the stream open. */
  public static void write(@Nullable Object value, OutputStream out) {
    MAPPER.writer().without(StreamWriteFeature.AUTO_CLOSE_TARGET).writeValue(out, value);
  }

  public static JsonParser parser(InputStream stored) {
    return MAPPER.createParser(stored);
  }

  /** The parser's current value. */
  public static JsonNode scalar(JsonParser parser) {
    return MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(parser);
  }

  public static JsonNode read(InputStream stored) {
    return MAPPER.reader(new CompactNodes()).readTree(stored);
  }

  /** An object with the same members, which are shared and not copied. */
  public static ObjectNode shallowCopy(ObjectNode object) {
    return object().setAll(object);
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
    return restorer(type).readValue(stored);
  }

  public static <T> T restore(InputStream stored, Class<T> type) {
    return restorer(type).readValue(stored);
  }

  private static ObjectReader restorer(Class<?> type) {
    return MAPPER
        .readerFor(type)
        .without(
            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
            DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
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

  /** A request as maps, lists, numbers, strings and booleans. */
  public static Map<String, @Nullable Object> plainMap(ObjectNode request) {
    return PLAIN.<Map<String, @Nullable Object>>treeToValue(request, new TypeReference<>() {});
  }
}
