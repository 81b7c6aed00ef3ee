package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.tuning.ranking.Samples;
import dev.heaplab.tuning.ranking.Score;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One combination of a sweep's values, with a trial for each repeat. */
record Point(int index, ObjectNode values, List<Job> trials, @Nullable Objective objective) {
  /** Failed if any repeat failed, though only once all have ended. */
  JobStatus status() {
    Set<JobStatus> seen = trials.stream().map(Job::status).collect(Collectors.toSet());
    if (seen.size() == 1) {
      return trials.getFirst().status();
    }
    if (!seen.stream().allMatch(JobStatus::hasEnded)) {
      return JobStatus.RUNNING;
    }
    return seen.contains(JobStatus.FAILED) ? JobStatus.FAILED : JobStatus.CANCELLED;
  }

  /** A point that failed has none: a run cut short has done less work, and would win. */
  Optional<Samples> samples() {
    List<Double> values = measured().stream().map(this::objectiveOf).toList();
    return values.isEmpty() || failure().isPresent()
        ? Optional.empty()
        : Optional.of(new Samples(values));
  }

  /** Its standing in a ranking, unless it failed or has yet to succeed. */
  Optional<Score> score() {
    List<Job> succeeded =
        trials.stream().filter(trial -> trial.status() == JobStatus.SUCCEEDED).toList();
    return objective == null || succeeded.isEmpty() || failure().isPresent()
        ? Optional.empty()
        : Optional.of(
            Score.of(
                objective.path(),
                succeeded.stream().map(this::objectiveOf).filter(value -> !value.isNaN()).toList(),
                objective.bounds(),
                succeeded.stream().map(StoredFigures::of).toList()));
  }

  /** The repeat that stands for the point: one that failed, or else the one with the median. */
  Job shown() {
    List<Job> measured = measured();
    return failure()
        .orElseGet(
            () -> measured.isEmpty() ? trials.getFirst() : measured.get((measured.size() - 1) / 2));
  }

  private Optional<Job> failure() {
    return trials.stream().filter(trial -> trial.status() == JobStatus.FAILED).findFirst();
  }

  private List<Job> measured() {
    return trials.stream()
        .filter(trial -> trial.status() == JobStatus.SUCCEEDED && !Double.isNaN(objectiveOf(trial)))
        .sorted(Comparator.comparingDouble(this::objectiveOf))
        .toList();
  }

  private double objectiveOf(Job trial) {
    return objective == null ? Double.NaN : objective.of(values, trial);
  }

  List<String> warnings() {
    return trials.stream().flatMap(trial -> trial.warnings().stream()).distinct().toList();
  }

  private record View(
      int point,
      ObjectNode values,
      JobStatus status,
      JsonNode result,
      JsonNode timing,
      JsonNode error,
      @Nullable String worker,
      List<String> warnings,
      @Nullable Summary objective,
      List<Repeat> repeats) {}

  private record Summary(Number median, Number min, Number max) {}

  private record Repeat(
      JobStatus status,
      JsonNode timing,
      @Nullable String worker,
      @Nullable Instant startedAt,
      @Nullable Instant endedAt) {}

  ObjectNode view() {
    Job shown = shown();
    // The values may be scripts, which are shared and not copied.
    return Json.fields(
            new View(
                index,
                Json.object(),
                status(),
                shown.result(),
                shown.timing(),
                shown.error(),
                shown.worker(),
                warnings(),
                samples()
                    .map(
                        all ->
                            new Summary(
                                Json.plain(all.median()),
                                Json.plain(all.min()),
                                Json.plain(all.max())))
                    .orElse(null),
                trials.stream()
                    .map(
                        trial ->
                            new Repeat(
                                trial.status(),
                                trial.timing(),
                                trial.worker(),
                                trial.startedAt(),
                                trial.endedAt()))
                    .toList()))
        .set("values", values);
  }
}
