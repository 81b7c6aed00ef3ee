package dev.heaplab.service.sweeps;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.simulation.RunResult;
import dev.heaplab.simulation.RunTiming;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The numbers in a run's result and timing, by path: a sweep's objectives and CSV columns. */
final class Measures {
  static final List<String> PATHS =
      Stream.concat(paths("result", RunResult.class), paths("timing", RunTiming.class)).toList();

  private Measures() {}

  private static Stream<String> paths(String path, Class<?> type) {
    if (type.isRecord()) {
      return Arrays.stream(type.getRecordComponents())
          .flatMap(field -> paths(path + "." + field.getName(), field.getType()));
    }
    boolean number =
        type.isPrimitive() ? type != boolean.class : Number.class.isAssignableFrom(type);
    return number ? Stream.of(path) : Stream.empty();
  }

  /** A missing node if the trial has no such value. */
  static JsonNode of(Job trial, String path) {
    JsonNode part = path.startsWith("timing.") ? trial.timing() : trial.result();
    return part.at(path.substring(path.indexOf('.')).replace('.', '/'));
  }
}
