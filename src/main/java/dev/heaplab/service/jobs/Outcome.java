package dev.heaplab.service.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a job ended. The result, timing and error are stored as JSON. */
public record Outcome(
    JobStatus status,
    @Nullable Object result,
    @Nullable Object timing,
    @Nullable Object error,
    List<String> warnings) {

  private record Failure(String kind, String message) {}

  public static Outcome failed(String kind, String message) {
    return new Outcome(JobStatus.FAILED, null, null, new Failure(kind, message), List.of());
  }

  public static Outcome cancelled() {
    return new Outcome(JobStatus.CANCELLED, null, null, null, List.of());
  }

  /** This outcome's result so far, with another's status and error. */
  Outcome endedAs(Outcome ending) {
    return new Outcome(ending.status, result, timing, ending.error, warnings);
  }
}
