package dev.heaplab.service.jobs.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.Demand;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.storage.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class CrowdedOutTest {
  private final LocalService service = LocalService.shared();
  private final JobStore store = service.bean("jobStore", JobStore.class);
  private final WorkerPool pool = service.bean("workerPool", WorkerPool.class);

  /** Runs a job that borrows so much twice, and in between waits for the others to be half way. */
  private Job grow(long bytes, CountDownLatch halfWay) {
    // With no ticket, no worker takes it.
    String id = Ids.next();
    store.insert(
        List.of(
            JobStore.Row.of(
                id,
                NewJob.selfContained(
                    JobKind.RUN, Json.object(), Json.object(), List.of(), Set.of()))));
    Work work =
        new Work(
            new Demand(1, 0),
            Duration.ofMinutes(1),
            attempt -> {
              attempt.lender().lend(bytes);
              try {
                halfWay.countDown();
                Api.eventually(() -> halfWay.getCount() == 0);
                attempt.lender().lend(bytes);
                attempt.lender().takeBack(bytes);
              } finally {
                attempt.lender().takeBack(bytes);
              }
              return new JobOutcome(JobStatus.SUCCEEDED, null, null, null, List.of());
            });
    Job job = store.find(id).orElseThrow();
    assertThat(service.bean("jobRunner", JobRunner.class).run(job, job, _ -> work, () -> false))
        .isTrue();
    Job ended = store.find(id).orElseThrow();
    store.delete(id);
    return ended;
  }

  private long percentOfFree(int percent) {
    return (pool.budgetBytes() - pool.usedBytes()) * percent / 100;
  }

  @Test
  void twoJobsThatFitOnlyOneAtATimeBothSucceed() throws Exception {
    long bytes = percentOfFree(40);
    CountDownLatch halfWay = new CountDownLatch(2);
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      Callable<JobStatus> job = () -> grow(bytes, halfWay).status();

      assertThat(threads.invokeAll(List.of(job, job)))
          .map(Future::resultNow)
          .containsOnly(JobStatus.SUCCEEDED);
    }
  }

  @Test
  void aJobThatDoesNotFitAloneFails() {
    assertThat(grow(percentOfFree(60), new CountDownLatch(1)).error().get("kind").asString())
        .isEqualTo("budget_spent");
  }
}
