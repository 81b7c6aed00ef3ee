package dev.heaplab.service.heaps;

import dev.heaplab.service.api.Json;
import dev.heaplab.simulation.HeapConfig;
import dev.heaplab.simulation.HeapSpec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A heap's settings, valid and complete, beside the flags that they may have come from. */
public record HeapPlan(HeapConfig config, @Nullable String jvmFlags) {
  public static HeapPlan of(HeapSpec spec) {
    return new HeapPlan(spec.resolve(), spec.jvmFlags());
  }

  public ObjectNode echo() {
    return Json.fields(config).without("warnings").put("jvmFlags", jvmFlags);
  }
}
