package dev.heaplab.service.runs;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.inputs.Input;
import dev.heaplab.service.inputs.Inputs;
import dev.heaplab.tuning.price.Calibration;
import dev.heaplab.tuning.price.GcLog;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The GC logs that price a run, as the user named them. */
record CalibrationRequest(@Nullable String input, @Nullable List<String> inputs) {
  private static final int MAX_LOGS = 8;

  List<Input> logs(Inputs uploads) {
    List<String> names = names();
    if (names.isEmpty()) {
      throw Refusal.badField(field(), "is missing or empty, but must name a GC log");
    }
    if (names.size() > MAX_LOGS) {
      throw Refusal.badField(
          "calibration.inputs", "names %d logs, but may name %d".formatted(names.size(), MAX_LOGS));
    }
    return names.stream().map(name -> Runs.named(uploads, field(), name)).toList();
  }

  Calibration resolve(List<Input> logs, HeapConfig heap) {
    return Calibration.of(
        field(),
        heap,
        logs.stream().map(log -> GcLog.of(field(), log.name(), log.description())).toList());
  }

  private String field() {
    return input == null && inputs != null ? "calibration.inputs" : "calibration.input";
  }

  /** Both fields may be given, as in an echo that is sent again. */
  private List<String> names() {
    return Stream.concat(Stream.ofNullable(input), Stream.ofNullable(inputs).flatMap(List::stream))
        .distinct()
        .toList();
  }

  CalibrationRequest complete() {
    return new CalibrationRequest(input, names());
  }
}
