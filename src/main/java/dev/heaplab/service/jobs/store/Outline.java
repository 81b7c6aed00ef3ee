package dev.heaplab.service.jobs.store;

import dev.heaplab.service.api.Json;
import java.io.InputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.ObjectNode;

/** What stays of a long document in its job's row: the scalars by their paths, without any list. */
public final class Outline {
  /** A document up to this size is its own outline. */
  public static final int INLINE_BYTES = 8 << 10;

  private static final int MOST_VALUES = 400;
  private static final int LONGEST_TEXT = 256;

  private final JsonParser in;
  private int values;

  private Outline(JsonParser in) {
    this.in = in;
  }

  /** Of a JSON object, which is read once and not held. */
  public static String of(InputStream document) {
    try (JsonParser in = Json.parser(document)) {
      in.nextToken();
      return Json.write(new Outline(in).object());
    }
  }

  private ObjectNode object() {
    ObjectNode kept = Json.object();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      JsonToken token = in.nextToken();
      if (token == JsonToken.START_ARRAY || ++values > MOST_VALUES) {
        in.skipChildren();
      } else if (token == JsonToken.START_OBJECT) {
        kept.set(name, object());
      } else if (in.getStringLength() <= LONGEST_TEXT) {
        kept.set(name, Json.scalar(in));
      }
    }
    return kept;
  }
}
