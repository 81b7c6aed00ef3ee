package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.JsonSize;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.settings.Spelling;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Every combination of a sweep's varied values, numbered with the last path changing fastest. */
final class Grid {
  static final int MAX_POINTS = 10_000;

  private static final int MAX_PATHS = 32;
  private static final Pattern PATH =
      Pattern.compile("(heap|run)(\\.\\w{1,40}(\\[\\d{1,7}])?){1,8}");

  private final Map<String, List<JsonNode>> axes = new LinkedHashMap<>();
  private final int size;

  Grid(ObjectNode vary) {
    if (vary.size() > MAX_PATHS) {
      throw Refusal.badField(
          "vary", "has " + vary.size() + " paths, but may have at most " + MAX_PATHS);
    }
    BigInteger points = BigInteger.ONE;
    for (Map.Entry<String, JsonNode> axis : vary.properties()) {
      requireAxis(axis.getKey(), axis.getValue());
      axes.put(axis.getKey(), axis.getValue().valueStream().toList());
      points = points.multiply(BigInteger.valueOf(axis.getValue().size()));
    }
    if (points.compareTo(BigInteger.valueOf(MAX_POINTS)) > 0) {
      throw Refusal.badField(
          "vary", "makes " + points + " points, but may make at most " + MAX_POINTS);
    }
    size = points.intValue();
  }

  private static void requireAxis(String path, JsonNode values) {
    if (!PATH.matcher(path).matches()) {
      throw Refusal.badField(
          "vary",
          "has the path "
              + Spelling.show(path)
              + ", but a path must be like heap.cardSize or run.workload.slots");
    }
    if (!values.isArray() || values.isEmpty()) {
      throw Refusal.badField(
          "vary." + path,
          "is " + Binding.show(values) + ", but must be a list of at least one value");
    }
  }

  int size() {
    return size;
  }

  List<String> paths() {
    return List.copyOf(axes.keySet());
  }

  /** The point's value for each path. */
  ObjectNode values(int point) {
    ObjectNode values = Json.object();
    axes.forEach((path, axis) -> values.set(path, axis.get(position(point, path))));
    return values;
  }

  /** Which of the path's values the point has. */
  int position(int point, String path) {
    return point / stride(path) % Objects.requireNonNull(axes.get(path)).size();
  }

  /** How far apart two points are that differ only in having neighbouring values for the path. */
  int stride(String path) {
    return axes.entrySet().stream()
        .dropWhile(axis -> !axis.getKey().equals(path))
        .skip(1)
        .mapToInt(axis -> axis.getValue().size())
        .reduce(1, Math::multiplyExact);
  }

  /** The size of all points' requests, found without making them. */
  long expandedBytes(ObjectNode base) {
    long bytes = size * JsonSize.of(apply(base, 0));
    for (List<JsonNode> values : axes.values()) {
      long first = JsonSize.of(values.getFirst());
      bytes +=
          size
              / values.size()
              * values.stream().mapToLong(value -> JsonSize.of(value) - first).sum();
    }
    return bytes;
  }

  /** {@code base} with the point's values in their places. It shares all that is on no path. */
  ObjectNode apply(ObjectNode base, int point) {
    ObjectNode request = Json.shallowCopy(base);
    // Shorter paths first, so that run.workload does not undo run.workload.slots.
    values(point)
        .propertyStream()
        .sorted(Comparator.comparingInt(value -> value.getKey().length()))
        .forEach(value -> set(request, value.getKey(), value.getValue()));
    return request;
  }

  private static void set(ObjectNode request, String path, JsonNode value) {
    List<String> steps = List.of(path.replace("]", "").split("[.\\[]", -1));
    JsonNode holder = request;
    for (int i = 0; i < steps.size(); i++) {
      String step = steps.get(i);
      boolean last = i == steps.size() - 1;
      if (holder instanceof ObjectNode object) {
        holder = last ? value : object.hasNonNull(step) ? own(object.get(step)) : Json.object();
        object.set(step, holder);
      } else if (holder instanceof ArrayNode list
          && step.matches("\\d{1,7}")
          && list.has(Integer.parseInt(step))) {
        holder = last ? value : own(list.get(Integer.parseInt(step)));
        list.set(Integer.parseInt(step), holder);
      } else {
        throw Refusal.badField(
            "vary." + path, "leads into " + Binding.show(holder) + ", which has no " + step);
      }
    }
  }

  /** A copy that can be changed at its top level. */
  private static JsonNode own(JsonNode shared) {
    return switch (shared) {
      case ObjectNode object -> Json.shallowCopy(object);
      case ArrayNode list -> list.arrayNode(list.size()).addAll(list);
      default -> shared;
    };
  }
}
