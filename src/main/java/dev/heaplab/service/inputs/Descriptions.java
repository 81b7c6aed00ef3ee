package dev.heaplab.service.inputs;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFormat;
import dev.heaplab.input.InputFormats;
import dev.heaplab.service.api.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An input's description as one flat JSON object, which is both stored and shown. */
final class Descriptions {
  /**
   * Clients read these without looking at the kind first, so they are null where they do not apply.
   */
  private static final List<String> FIELDS_OF_EVERY_KIND =
      List.of("objects", "lines", "objectBytes", "compactObjectBytes");

  private Descriptions() {}

  static ObjectNode write(InputDescription description) {
    ObjectNode fields =
        Json.object()
            .put("kind", description.format().name())
            .put("gzip", description.gzip())
            .put("uncompressedBytes", description.uncompressedBytes());
    FIELDS_OF_EVERY_KIND.forEach(fields::putNull);
    return fields.setAll(Json.fields(description.contents()));
  }

  static InputDescription read(JsonNode stored) {
    InputFormat format = InputFormats.named(stored.path("kind").asString());
    return new InputDescription(
        format,
        stored.path("gzip").asBoolean(),
        stored.path("uncompressedBytes").asLong(),
        Json.restore(stored, format.contentsType()));
  }
}
