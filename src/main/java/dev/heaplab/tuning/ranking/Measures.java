package dev.heaplab.tuning.ranking;

import dev.heaplab.heap.stats.Counter;
import dev.heaplab.heap.stats.FreeSpace;
import dev.heaplab.hotspot.log.price.PredictedPauses;
import dev.heaplab.plan.Plans;
import dev.heaplab.runtime.result.RunTiming;
import dev.heaplab.tuning.price.Calibration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The numbers in a run's result and timing, by path: a sweep's objectives and CSV columns. */
public final class Measures {
  private static final String PREDICTED = "result.predicted.";

  public static final String PREDICTED_TOTAL = PREDICTED + PredictedPauses.TOTAL;
  public static final String FULL_COLLECTIONS = path(Counter.FULL_COLLECTIONS);

  public static final List<String> PATHS =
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
    return counters.stream().map(Measures::path);
  }

  static String path(Counter counter) {
    return "result." + counter.path();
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
  public static Optional<String> rangeOf(String path) {
    return path.startsWith(PREDICTED)
        ? Optional.of(PREDICTED + "ranges." + path.substring(PREDICTED.length()))
        : Optional.empty();
  }

  /** Keeps a whole number from being shown as 600.0 or 1.2E7. */
  static Number plain(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e18) {
      return (long) value;
    }
    return value;
  }
}
