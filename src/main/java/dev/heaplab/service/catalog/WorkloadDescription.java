package dev.heaplab.service.catalog;

import dev.heaplab.service.api.Json;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.settings.FieldDescription;
import dev.heaplab.workload.Help;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A {@link WorkloadType} as the API shows it. Its fields are read off its record. */
record WorkloadDescription(String name, String summary, List<FieldDescription> fields) {
  static WorkloadDescription of(WorkloadType type) {
    WorkloadSpec defaults = type.defaults();
    return new WorkloadDescription(
        type.name(),
        type.summary(),
        fields(defaults, "", defaults.getClass(), Json.tree(defaults)).toList());
  }

  private static Stream<FieldDescription> fields(
      WorkloadSpec spec, String prefix, Class<?> record, JsonNode defaults) {
    return Stream.of(record.getRecordComponents())
        .flatMap(
            part -> {
              String name = prefix + part.getName();
              JsonNode value = defaults.path(part.getName());
              return part.getType().isRecord()
                  ? Stream.concat(
                      switchFor(name, part), fields(spec, name + ".", part.getType(), value))
                  : Stream.of(field(spec, name, part, value));
            });
  }

  /** The defaults within an object that may be left out apply only if it is given. */
  private static Stream<FieldDescription> switchFor(String name, RecordComponent part) {
    return part.getAnnotatedType().isAnnotationPresent(Nullable.class)
        ? Stream.of(new FieldDescription(name, "optional", null, null, null, null, null))
        : Stream.empty();
  }

  private static FieldDescription field(
      WorkloadSpec spec, String name, RecordComponent part, JsonNode value) {
    String help = Optional.ofNullable(part.getAnnotation(Help.class)).map(Help::value).orElse(null);
    if (name.equals("input")) {
      List<String> kinds = List.of(spec.neededInput().orElseThrow().format());
      return new FieldDescription(name, "input", help, null, null, kinds, null);
    }
    Object[] constants = part.getType().getEnumConstants();
    return new FieldDescription(
        name, typeOf(part), help, value, null, constants == null ? null : List.of(constants), null);
  }

  private static String typeOf(RecordComponent part) {
    Class<?> type = part.getType();
    if (Number.class.isAssignableFrom(type)) {
      return part.isAnnotationPresent(ByteSize.class) ? "size" : "number";
    }
    if (type.isEnum()) {
      return "choice";
    }
    return type == Boolean.class ? "switch" : "json";
  }
}
