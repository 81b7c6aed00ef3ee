package dev.heaplab.service.inputs;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFormat;
import dev.heaplab.service.api.Json;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/**
 * An uploaded file.
 *
 * @param id differs for each upload, so that a reused name never finds a stale copy
 * @param bytes as uploaded, and so before any decompression
 * @param description what the engine found in it
 */
public record Input(
    String id,
    String name,
    long bytes,
    String sha256,
    Instant createdAt,
    InputDescription description) {
  ObjectNode view() {
    ObjectNode view = Json.object().put("name", name).put("bytes", bytes).put("sha256", sha256);
    view.setAll(Descriptions.write(description)).remove(InputFormat.Contents.DIGEST);
    return view.set("createdAt", Json.tree(createdAt));
  }
}
