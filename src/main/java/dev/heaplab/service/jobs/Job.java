package dev.heaplab.service.jobs;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A stored job. */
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
    JsonNode result) {}
