package dev.heaplab.service.sweeps;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.ValueType;
import dev.heaplab.tuning.ranking.Bound;
import dev.heaplab.tuning.ranking.Measures;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The number by which a sweep ranks its points: a path into a run's result or timing, or a varied
 * setting.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Objective(
    @Nullable String minimize, @Nullable String maximize, @Nullable List<Bound> subjectTo) {
  private static final int MAX_BOUNDS = 16;

  Objective {
    if (minimize == null && maximize == null) {
      throw new InvalidSettingException(
          "minimize", "is missing; give it, or maximize, a path such as timing.cardScanMillis");
    }
    if (minimize != null && maximize != null) {
      throw new InvalidSettingException("maximize", "cannot go with minimize; give one of the two");
    }
    if (subjectTo != null
        && (subjectTo.size() > MAX_BOUNDS || subjectTo.stream().anyMatch(Objects::isNull))) {
      throw new InvalidSettingException(
          "subjectTo", "must be a list of at most " + MAX_BOUNDS + " objects");
    }
  }

  /** Refuses a path that no point of the sweep would have a number for. */
  void requireMeasurable(@Nullable ObjectNode vary, boolean calibrated) {
    String field = "objective." + (minimize != null ? "minimize" : "maximize");
    if (isSetting()) {
      if (vary == null || !vary.has(path())) {
        throw InvalidSettingException.mustBe(
            field, path(), "a path of vary, or one of " + String.join(", ", Measures.PATHS));
      }
      vary.get(path()).forEach(this::amount);
    }
    paths()
        .filter(path -> !calibrated && Measures.rangeOf(path).isPresent())
        .findFirst()
        .ifPresent(
            path -> {
              throw new InvalidSettingException(
                  "run.calibration", "is missing, but " + path + " needs the GC log that it names");
            });
  }

  String path() {
    return Objects.requireNonNull(minimize != null ? minimize : maximize);
  }

  List<Bound> bounds() {
    return Objects.requireNonNullElse(subjectTo, List.of());
  }

  private Stream<String> paths() {
    return Stream.concat(Stream.of(path()), bounds().stream().map(Bound::measure));
  }

  boolean isSetting() {
    return !Measures.PATHS.contains(path());
  }

  /**
   * Whether its best point may pause longer than the given flags without that being the point of
   * it.
   */
  boolean mayCostPauses() {
    return !isSetting()
        && (Measures.rangeOf(path()).isEmpty() || path().equals(Measures.PREDICTED_TOTAL));
  }

  boolean isTiming() {
    return path().startsWith("timing.");
  }

  /** Whether this or a bound needs times that nothing else has disturbed. */
  boolean readsTimes() {
    return paths().anyMatch(path -> path.startsWith("timing."));
  }

  /** NaN if the trial has no such figure. */
  double of(ObjectNode values, Job trial) {
    if (isSetting()) {
      return amount(values.get(path()));
    }
    return StoredFigures.value(trial, path()).orElse(Double.NaN);
  }

  private double amount(JsonNode value) {
    return value.isNumber()
        ? value.numberValue().doubleValue()
        : ValueType.SIZE.read(
            "vary." + path(), value.isString() ? value.stringValue() : Binding.show(value));
  }
}
