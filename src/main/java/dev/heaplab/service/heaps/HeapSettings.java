package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import tools.jackson.databind.node.ObjectNode;

/** Carries a heap's settings between JSON and the engine. */
public final class HeapSettings {
  private HeapSettings() {}

  public static HeapConfig read(ObjectNode request) {
    Binding.requireSmall("A heap's settings", request);
    return HeapSpec.read(Json.plainMap(request)).resolve();
  }

  public static ObjectNode echo(HeapConfig config) {
    return Json.fields(config.echo());
  }
}
