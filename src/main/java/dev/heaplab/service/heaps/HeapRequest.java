package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A valid request for a named heap. */
record HeapRequest(Naming naming, HeapConfig config) {
  private static final List<String> NAMING = List.of("name", "idleTtlSeconds");
  private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  /** The fields that only a named heap has. */
  record Naming(@Nullable String name, @Nullable Integer idleTtlSeconds) {
    Naming {
      if (name != null && !DNS_LABEL.matcher(name).matches()) {
        throw new InvalidSettingException(
            "name",
            "is "
                + Spelling.show(name)
                + ", but must be a DNS label: up to 63 of a-z, 0-9 and -, with no - at either end");
      }
      if (idleTtlSeconds != null) {
        InvalidSettingException.requireRange(
            "idleTtlSeconds", idleTtlSeconds, 1, Integer.MAX_VALUE);
      }
    }
  }

  static HeapRequest read(ObjectNode request) {
    Binding.requireSmall("A heap's settings", request);
    HeapSpec.requireKnown(Json.plainMap(request), NAMING);
    return new HeapRequest(
        Binding.bindPart(request, Naming.class),
        HeapSettings.read(request.deepCopy().without(NAMING)));
  }
}
