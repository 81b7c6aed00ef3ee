package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A named heap as it is stored: the echo of its request, with the warnings that only the request
 * could give.
 */
record HeapDefinition(ObjectNode stored, Naming naming, HeapConfig config) {
  private static final List<String> NAMING = List.of("name", "idleTtlSeconds");
  private static final List<String> OF_FLAGS =
      List.of("jvmFlags", "jvmFlagsUsed", "jvmFlagsUnused");
  private static final String WARNINGS = "warnings";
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

  static HeapDefinition resolve(ObjectNode request) {
    Binding.requireSmall("A heap's settings", request);
    HeapSpec.requireKnown(Json.plainMap(request), NAMING);
    Naming naming = Binding.bindPart(request, Naming.class);
    HeapConfig heap = HeapSettings.read(Json.shallowCopy(request).without(NAMING)).resolve();
    List<String> ofFields = heap.spec().resolve().warnings();
    ObjectNode stored = Json.fields(naming).setAll(HeapSettings.echo(heap));
    stored.set(
        WARNINGS,
        Json.tree(heap.warnings().stream().filter(each -> !ofFields.contains(each)).toList()));
    return restore(stored);
  }

  static HeapDefinition restore(ObjectNode stored) {
    ObjectNode echo = Json.shallowCopy(stored).without(NAMING);
    echo.remove(WARNINGS);
    return new HeapDefinition(
        stored, Binding.bindPart(stored, Naming.class), HeapSettings.restore(echo));
  }

  /** With any field that is newer than the heap. */
  ObjectNode echo() {
    return HeapSettings.echo(config).setAll(Json.shallowCopy(stored).retain(OF_FLAGS));
  }

  List<String> warnings() {
    return Stream.concat(
            stored.path(WARNINGS).valueStream().map(JsonNode::asString), config.warnings().stream())
        .toList();
  }
}
