package dev.heaplab.service.jobs;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a job ended. The result, timing and error are stored as JSON. */
public record JobOutcome(
    JobStatus status,
    @Nullable Object result,
    @Nullable Object timing,
    @Nullable Object error,
    List<String> warnings) {

  private record Failure(String kind, String message) {}

  public static JobOutcome failed(String kind, String message) {
    return new JobOutcome(JobStatus.FAILED, null, null, new Failure(kind, message), List.of());
  }

  public static JobOutcome cancelled() {
    return new JobOutcome(JobStatus.CANCELLED, null, null, null, List.of());
  }

  public JobOutcome warning(String warning) {
    return new JobOutcome(
        status,
        result,
        timing,
        error,
        Stream.concat(warnings.stream(), Stream.of(warning)).toList());
  }

  /** This outcome's result so far, with another's status and error. */
  public JobOutcome endedAs(JobOutcome ending) {
    return new JobOutcome(ending.status, result, timing, ending.error, warnings);
  }
}
