package dev.heaplab.service.api;

import dev.heaplab.settings.ByteSize;
import dev.heaplab.settings.Spelling;
import dev.heaplab.settings.ValueType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.module.SimpleModule;

/**
 * Reads scalars without guessing. {@code 1e6} is a whole number and {@code "64m"} a size, but
 * {@code 1.5} is never rounded, nor {@code 1} taken for true or for an enum's second constant.
 */
final class Scalars extends SimpleModule {
  private static final long serialVersionUID = 1;

  /** Stands for "a size" where an error names the type that was expected. */
  interface Size {}

  Scalars() {
    add(Integer.class, node -> isWhole(node) && node.canConvertToInt() ? node.asInt() : null);
    add(Long.class, node -> isWhole(node) && node.canConvertToLong() ? node.asLong() : null);
    add(
        Double.class,
        node ->
            node.isNumber() && Double.isFinite(node.numberValue().doubleValue())
                ? node.numberValue().doubleValue()
                : null);
    add(Boolean.class, node -> node.isBoolean() ? node.booleanValue() : null);
    add(String.class, node -> node.isString() ? node.stringValue() : null);
    setDeserializerModifier(new Enums());
  }

  private <T> void add(Class<T> type, Function<JsonNode, @Nullable T> read) {
    addDeserializer(type, new Strict<>(type, read));
  }

  private static boolean isWhole(JsonNode node) {
    return node.isNumber() && node.canConvertToExactIntegral();
  }

  private static final class Strict<T> extends ValueDeserializer<T> {
    private final Class<?> expected;
    private final Function<JsonNode, @Nullable T> read;

    Strict(Class<?> expected, Function<JsonNode, @Nullable T> read) {
      this.expected = expected;
      this.read = read;
    }

    @Override
    public ValueDeserializer<?> createContextual(
        DeserializationContext context, @Nullable BeanProperty property) {
      return property != null && isSize(property)
          ? new Strict<T>(Size.class, this::readSize)
          : this;
    }

    private static boolean isSize(BeanProperty property) {
      return property.getAnnotation(ByteSize.class) != null;
    }

    private @Nullable T readSize(JsonNode node) {
      Long bytes =
          ValueType.SIZE.reader().apply(node.isNumber() ? node.numberValue() : node.asString(""));
      return bytes == null ? null : read.apply(Json.tree(bytes));
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) {
      T value = parser.currentToken().isScalarValue() ? read.apply(context.readTree(parser)) : null;
      if (value == null) {
        throw MismatchedInputException.from(parser, expected, "not a " + expected.getSimpleName());
      }
      return value;
    }
  }

  private static final class Enums extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyEnumDeserializer(
        DeserializationConfig config,
        JavaType type,
        BeanDescription.Supplier description,
        ValueDeserializer<?> standard) {
      Map<String, Object> byName = new HashMap<>();
      for (Object constant : type.getRawClass().getEnumConstants()) {
        byName.put(Spelling.of((Enum<?>) constant), constant);
      }
      return new Strict<Object>(
          type.getRawClass(),
          node -> node.isString() ? byName.get(Spelling.canonical(node.stringValue())) : null);
    }
  }
}
