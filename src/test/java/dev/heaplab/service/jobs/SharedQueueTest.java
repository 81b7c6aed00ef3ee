package dev.heaplab.service.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

class SharedQueueTest {
  private final LocalService service = LocalService.shared();
  private final Api api = service.api();
  private final JdbcClient sql = service.bean("jdbcClient", JdbcClient.class);

  /** As db-scheduler leaves a ticket whose holders have died so often. */
  private void offerAfterFailures(String id) {
    service
        .bean("transactionTemplate", TransactionTemplate.class)
        .executeWithoutResult(
            _ -> {
              service.bean("sharedQueue", SharedQueue.class).offer(id);
              sql.sql("update scheduled_tasks set consecutive_failures = ? where task_instance = ?")
                  .params(JobRunner.MAX_ATTEMPTS, id)
                  .update();
            });
  }

  private String reopenedSweep() {
    String id =
        api.succeed(
                "/v1/sweeps",
                "{'heap': {'size': '1m'}, 'run': {'workload': {'type': 'script', 'ops': []}}}")
            .get("id")
            .asString();
    sql.sql("update jobs set status = 'running', result = null where id = ?").param(id).update();
    return id;
  }

  @Test
  void aSweepThatKeepsTakingItsInstanceDownIsGivenUp() {
    String id = reopenedSweep();
    offerAfterFailures(id + "00000000");
    assertThat(api.ended("/v1/sweeps/" + id, "failed").at("/error/kind").asString())
        .isEqualTo("interrupted");
    api.delete("/v1/sweeps/" + id).expect(204);
  }

  @Test
  void aSweepThatCannotBeSummedUpFailsAtOnce() {
    String id = reopenedSweep();
    sql.sql("update jobs set result = 'not JSON' where sweep_id = ?").param(id).update();
    api.cancel("/v1/sweeps/" + id).expect(200);
    assertThat(api.ended("/v1/sweeps/" + id, "failed").at("/error/kind").asString())
        .isEqualTo("internal");
    api.delete("/v1/sweeps/" + id).expect(204);
  }

  @Test
  void pollingWhileEveryThreadIsBusyKeepsOnlyTheLatestTickets() {
    CompletableFuture<Boolean> busy = new CompletableFuture<>();
    List<Integer> served = new ArrayList<>();
    try (ThreadPoolExecutor servers = SharedQueue.servers(1)) {
      servers.execute(busy::join);
      IntStream.range(0, 1000).forEach(ticket -> servers.execute(() -> served.add(ticket)));
      busy.complete(true);
    }
    assertThat(served).containsExactly(992, 993, 994, 995, 996, 997, 998, 999);
  }
}
