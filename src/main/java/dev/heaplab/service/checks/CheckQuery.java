package dev.heaplab.service.checks;

import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.settings.Spelling;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields of a check that may be in the query, as they must be beside a litmus file. */
record CheckQuery(
    @Nullable String model,
    @Nullable String minimize,
    @Nullable String timeLimitSeconds,
    @Nullable String label) {

  ObjectNode addTo(ObjectNode request) {
    add(request, "model", model);
    add(request, "minimize", minimize == null ? null : flag(minimize));
    add(request, "timeLimitSeconds", timeLimitSeconds == null ? null : seconds(timeLimitSeconds));
    add(request, "label", label);
    return request;
  }

  private static void add(ObjectNode request, String field, @Nullable Object given) {
    if (given == null) {
      return;
    }
    JsonNode value = Json.tree(given);
    if (request.hasNonNull(field) && !request.get(field).toString().equals(value.toString())) {
      throw Refusal.badField(
          field,
          "is %s in the query and %s in the body; give it once"
              .formatted(Binding.show(value), Binding.show(request.get(field))));
    }
    request.set(field, value);
  }

  private static boolean flag(String value) {
    if (value.isEmpty() || value.equalsIgnoreCase("true")) {
      return true;
    }
    if (value.equalsIgnoreCase("false")) {
      return false;
    }
    throw Refusal.badField(
        "minimize", "is " + Spelling.show(value) + ", but must be true or false");
  }

  private static Number seconds(String value) {
    if (!value.matches("\\d{1,12}(\\.\\d{1,12})?")) {
      throw Refusal.badField(
          "timeLimitSeconds", "is " + Spelling.show(value) + ", but must be a number");
    }
    return Json.plain(Double.parseDouble(value));
  }
}
