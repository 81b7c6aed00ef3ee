package dev.heaplab.service.jobs.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.LocalService;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Paging;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.store.JobRecords;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.storage.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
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
    Attempt attempt =
        new Attempt(10, () -> false, LocalService.shared().bean("workerPool", WorkerPool.class));
    attempt.begin(
        transitions.start(job.id(), worker, Instant.now()).orElseThrow().number(),
        Duration.ofMinutes(1));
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

  /** With no ticket, no worker takes it. */
  private Job store() {
    store.insert(
        List.of(
            JobStore.Row.of(
                id,
                NewJob.selfContained(
                    JobKind.RUN, Json.object(), Json.object(), List.of(), Set.of()))));
    return store.find(id).orElseThrow();
  }

  @Test
  void aBatchThatIsSentAgainIsCountedOnce() {
    store();
    long empty = storedBytes();

    records.save(id, 0, List.of(1, 22));
    records.save(id, 0, List.of(1, 22));
    records.save(id, 0, List.of(1, 22, 333));

    assertThat(records.page(id, new Paging(10, null)).items())
        .map(JsonNode::asInt)
        .containsExactly(1, 22, 333);
    assertThat(storedBytes()).isEqualTo(empty + 6);
    records.clear(id);
    assertThat(storedBytes()).isEqualTo(empty);
  }

  private long storedBytes() {
    return LocalService.shared()
        .bean("jdbcClient", JdbcClient.class)
        .sql("select stored_bytes from jobs where id = ?")
        .param(id)
        .query(Long.class)
        .single();
  }

  @Test
  void onlyTheDeathsOfInstancesCountAgainstAJob() {
    Job job = store();
    transitions.requeue(id, start(job, "handed it back"));
    start(job, "died");

    assertThat(transitions.start(job.id(), "third", Instant.now()))
        .contains(new JobTransitions.Started(3, 1));
  }

  @Test
  void onlyTheLatestAttemptWrites() {
    Job job = store();
    Attempt stale = start(job, "stale");
    assertThat(transitions.report(id, stale)).isEmpty();
    Attempt latest = start(job, "latest");
    stale.record("too late");

    assertThat(transitions.report(id, stale)).contains(Attempt.Stop.SUPERSEDED);
    assertThat(finish(job, stale, "stale")).isFalse();
    assertThat(finish(job, latest, "latest")).isTrue();
    assertThat(finish(job, latest, "again")).isFalse();

    assertThat(transitions.start(job.id(), "later", Instant.now())).isEmpty();
    assertThat(store.find(id).orElseThrow().result().asString()).isEqualTo("latest");
    assertThat(records.page(id, new Paging(10, null)).items())
        .map(JsonNode::asString)
        .containsExactly("latest");
  }
}
