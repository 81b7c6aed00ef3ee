package dev.heaplab.service.sweeps;

import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.result.RunTiming;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.tuning.price.Calibration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The numbers in a run's result and timing, by path: a sweep's objectives and CSV columns. */
final class Measures {
  private static final String PREDICTED = "result.predicted.";

  static final List<String> PATHS =
      Stream.of(
              paths(Counter.commonAnd(List.of())),
              paths("result.freeSpace", FreeSpace.class),
              paths("timing", RunTiming.class),
              // Last, so that a new plan moves no column.
              Plans.all().stream().flatMap(plan -> paths(plan.counters())),
              Calibration.figures().stream().map(figure -> PREDICTED + figure))
          .flatMap(paths -> paths)
          .toList();

  private Measures() {}

  private static Stream<String> paths(List<Counter> counters) {
    return counters.stream().map(counter -> "result." + counter.path());
  }

  private static Stream<String> paths(String path, Class<?> type) {
    if (type.isRecord()) {
      return Arrays.stream(type.getRecordComponents())
          .flatMap(field -> paths(path + "." + field.getName(), field.getType()));
    }
    boolean number =
        type.isPrimitive() ? type != boolean.class : Number.class.isAssignableFrom(type);
    return number ? Stream.of(path) : Stream.empty();
  }

  /** Where the {@code low} and {@code high} of a figure's range are, if it is a prediction. */
  static Optional<String> rangeOf(String path) {
    return path.startsWith(PREDICTED)
        ? Optional.of(PREDICTED + "ranges." + path.substring(PREDICTED.length()))
        : Optional.empty();
  }

  /** A missing node if the trial has no such value. */
  static JsonNode of(Job trial, String path) {
    JsonNode part = path.startsWith("timing.") ? trial.timing() : trial.result();
    return part.at(path.substring(path.indexOf('.')).replace('.', '/'));
  }
}
