package dev.heaplab.service.sweeps;

import dev.heaplab.service.jobs.Job;
import dev.heaplab.tuning.ranking.Measures;
import dev.heaplab.tuning.ranking.RunFigures;
import dev.heaplab.tuning.ranking.Score;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads a stored trial's numbers. */
final class StoredFigures {
  private StoredFigures() {}

  static RunFigures of(Job trial) {
    Map<String, Double> values = new HashMap<>();
    Map<String, Score.Range> ranges = new HashMap<>();
    for (String path : Measures.PATHS) {
      value(trial, path).ifPresent(value -> values.put(path, value));
      Measures.rangeOf(path)
          .flatMap(
              range ->
                  value(trial, range + ".low")
                      .flatMap(
                          low ->
                              value(trial, range + ".high")
                                  .map(high -> new Score.Range(low, high))))
          .ifPresent(range -> ranges.put(path, range));
    }
    return new RunFigures(values, ranges);
  }

  static Optional<Double> value(Job trial, String path) {
    JsonNode part = path.startsWith("timing.") ? trial.timing() : trial.result();
    JsonNode value = part.at(path.substring(path.indexOf('.')).replace('.', '/'));
    return value.isNumber() ? Optional.of(value.numberValue().doubleValue()) : Optional.empty();
  }
}
