package dev.heaplab.service.api;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

/** A JSON value that is made as it is written, and is never held whole. */
public interface Streamed extends JacksonSerializable {
  void writeTo(JsonGenerator out);

  @Override
  default void serialize(JsonGenerator out, SerializationContext context) {
    writeTo(out);
  }

  @Override
  default void serializeWithType(
      JsonGenerator out, SerializationContext context, TypeSerializer type) {
    writeTo(out);
  }

  /** A {@link Page} whose items are fetched as they are sent. */
  static Streamed page(Stream<?> items, @Nullable String next) {
    return out -> {
      out.writeStartObject().writeArrayPropertyStart("items");
      items.forEachOrdered(out::writePOJO);
      out.writeEndArray().writeStringProperty("next", next).writeEndObject();
    };
  }
}
