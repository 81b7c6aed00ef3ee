package dev.heaplab.service.heaps;

import dev.heaplab.memory.InvalidSettingException;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.simulation.HeapSpec;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A valid request for a named heap. */
record HeapRequest(Naming naming, HeapPlan plan) {
  private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

  /** The fields that only a named heap has. */
  record Naming(@Nullable String name, @Nullable Integer idleTtlSeconds) {
    Naming {
      if (name != null && !DNS_LABEL.matcher(name).matches()) {
        throw new InvalidSettingException(
            "name",
            "is "
                + Refusal.quote(name)
                + ", but must be a DNS label: up to 63 of a-z, 0-9 and -, with no - at either end");
      }
      if (idleTtlSeconds != null) {
        InvalidSettingException.requireRange(
            "idleTtlSeconds", idleTtlSeconds, 1, Integer.MAX_VALUE);
      }
    }
  }

  static HeapRequest read(ObjectNode request) {
    Binding.requireKnownFields(request, Naming.class, HeapSpec.class);
    return new HeapRequest(
        Binding.bindPart(request, Naming.class),
        HeapPlan.of(Binding.bindPart(request, HeapSpec.class)));
  }
}
