package dev.heaplab.service.jobs.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Scripts;
import dev.heaplab.service.jobs.run.JobRunner;
import java.time.Instant;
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
              service.bean("sharedQueue", SharedQueue.class).offerTurn(id);
              sql.sql("update tickets set consecutive_failures = ? where task_instance like" + " ?")
                  .params(JobRunner.MAX_ATTEMPTS, id + "%")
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
    offerAfterFailures(id);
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
  void aTrialThatKeepsTakingItsInstanceDownIsGivenUpAlone() {
    String id = reopenedSweep();
    sql.sql("update jobs set status = 'running', ended_at = null, ticket = null where sweep_id = ?")
        .param(id)
        .update();

    offerAfterFailures(id);

    assertThat(api.ended("/v1/sweeps/" + id, "succeeded").at("/result/failed").asInt()).isOne();
    assertThat(api.items("/v1/sweeps/" + id + "/points").getFirst().at("/error/kind").asString())
        .isEqualTo("interrupted");
    api.delete("/v1/sweeps/" + id).expect(204);
  }

  @Test
  void everyOneOfManyShortPointsSaysWhereAndWhenItRan() {
    String sweep =
        api.submit(
            "/v1/sweeps",
            "{'heap': {'size': '1m'}, 'run': {'workload': "
                + Scripts.script(1, 0)
                + "}, 'vary': {"
                + Scripts.seeds(200)
                + "}}");

    api.ended(sweep, "succeeded");
    assertThat(api.unchecked().items(sweep + "/points"))
        .hasSize(200)
        .allSatisfy(
            point -> {
              assertThat(point.at("/result/allocatedObjects").asInt()).isOne();
              assertThat(point.get("worker").asString()).isNotBlank();
              assertThat(Instant.parse(point.at("/repeats/0/startedAt").asString()))
                  .isBeforeOrEqualTo(Instant.parse(point.at("/repeats/0/endedAt").asString()));
            });
    api.delete(sweep).expect(204);
  }

  @Test
  void aTrialWhoseTicketHasGoneGetsItBack() {
    String id = reopenedSweep();
    sql.sql("update jobs set status = 'queued', ended_at = null, ticket = ? where sweep_id = ?")
        .params(id + ":lost", id)
        .update();

    service.bean("sharedQueue", SharedQueue.class).replaceLostTickets();

    assertThat(api.ended("/v1/sweeps/" + id, "succeeded").at("/result/succeeded").asInt()).isOne();
    api.delete("/v1/sweeps/" + id).expect(204);
  }

  @Test
  void longPointsAfterManyShortOnesAreNotHeldBehindEachOther() {
    String steps = "10, ".repeat(200) + "1000000000000, 1000000000001";
    String sweep =
        api.submit(
            "/v1/sweeps",
            "{'heap': {'size': '1m'}, 'run': "
                + Api.ENDLESS
                + ", 'vary': {'run.workload.steps': ["
                + steps
                + "]}}");

    Api.eventually(
        () ->
            api.items(sweep + "/points?after=199").stream()
                .allMatch(point -> point.get("status").asString().equals("running")));

    api.cancel(sweep).expect(200);
    assertThat(api.ended(sweep, "cancelled").at("/result/succeeded").asInt()).isEqualTo(200);
    api.delete(sweep).expect(204);
    Api.eventually(() -> sql.sql("select count(*) from tickets").query(Long.class).single() == 0);
  }
}
