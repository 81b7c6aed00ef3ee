package dev.heaplab.service.jobs;

import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.Outline;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stored job. It is small, however large the job: {@link Documents} has the rest.
 *
 * @param result all of a short one; of a long one, its {@link Outline}, which has its numbers
 */
public record Job(
    String id,
    JobKind kind,
    JobStatus status,
    @Nullable String label,
    @Nullable String sweepId,
    @Nullable String heapId,
    boolean cancelRequested,
    double progress,
    Instant createdAt,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt,
    @Nullable String worker,
    JsonNode error,
    List<String> warnings,
    JsonNode timing,
    JsonNode result,
    Sizes sizes) {

  /** The bytes of each long document, and 0 for a short one. */
  public record Sizes(long definition, long echo, long result) {
    public long of(Part part) {
      return switch (part) {
        case DEFINITION -> definition;
        case ECHO -> echo;
        case RESULT -> result;
      };
    }
  }
}
