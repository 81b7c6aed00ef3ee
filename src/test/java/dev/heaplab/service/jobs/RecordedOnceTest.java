package dev.heaplab.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.LocalService;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * An instance that was taken for dead may still be working, and must not overwrite its successor.
 */
class RecordedOnceTest {
  private final JobStore store = LocalService.shared().bean("jobStore", JobStore.class);
  private final JobTransitions transitions =
      LocalService.shared().bean("jobTransitions", JobTransitions.class);
  private final JobRecords records = LocalService.shared().bean("jobRecords", JobRecords.class);
  private final String id = Ids.next();

  @AfterEach
  void deleteJob() {
    store.delete(id);
  }

  private Attempt start(Job job, String worker) {
    Attempt attempt = new Attempt(10, () -> false);
    attempt.started(transitions.start(job, worker).orElseThrow(), Duration.ofMinutes(1));
    attempt.record(worker);
    return attempt;
  }

  private boolean finish(Job job, Attempt attempt, String result) {
    return transitions.finish(
        job,
        attempt,
        new JobOutcome(JobStatus.SUCCEEDED, result, null, null, List.of()),
        Instant.now());
  }

  @Test
  void onlyTheLatestAttemptWrites() {
    // With no ticket, no worker takes it.
    store.insert(
        List.of(
            new JobStore.Row(
                id,
                null,
                NewJob.selfContained(JobKind.RUN, Json.object(), Json.object(), List.of(), null))));
    Job job = store.find(id).orElseThrow();
    Attempt stale = start(job, "stale");
    assertThat(transitions.report(id, stale)).isEmpty();
    Attempt latest = start(job, "latest");
    stale.record("too late");

    assertThat(transitions.report(id, stale)).contains(Attempt.Stop.SUPERSEDED);
    assertThat(finish(job, stale, "stale")).isFalse();
    assertThat(finish(job, latest, "latest")).isTrue();
    assertThat(finish(job, latest, "again")).isFalse();

    assertThat(transitions.start(job, "later")).isEmpty();
    assertThat(store.find(id).orElseThrow().result().asString()).isEqualTo("latest");
    assertThat(records.page(id, new Paging(10, null)).items())
        .map(JsonNode::asString)
        .containsExactly("latest");
  }
}
