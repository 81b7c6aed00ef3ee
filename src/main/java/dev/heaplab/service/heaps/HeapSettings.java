package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Carries a heap's settings between JSON and the engine. */
public final class HeapSettings {
  private HeapSettings() {}

  public static HeapSpec read(ObjectNode request) {
    Binding.requireSmall("A heap's settings", request);
    return HeapSpec.read(Json.plainMap(request));
  }

  public static ObjectNode echo(HeapConfig config) {
    return Json.fields(config.echo());
  }

  /** What {@link #restore} needs, in little memory: a sweep holds one for each of its points. */
  public static JsonNode brief(HeapConfig config) {
    return Json.object().rawValueNode(new RawValue(Json.write(config.fieldsBesideDefaults())));
  }

  /** The heap of a stored echo, from its fields alone: its flags are never read again. */
  public static HeapConfig restore(JsonNode echo) {
    return HeapSpec.read(Json.plainMap((ObjectNode) echo)).withFlags(null).resolve();
  }
}
