package dev.heaplab.service.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.ServiceProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Of two servers on one PostgreSQL, only one can write, whatever the other believes. */
@Tag("slow")
class TwoServersTest {
  private static final String HEAP = "{'size': '1m'}";
  private static final String QUIET = "logging.level.org.springframework=off";

  @TempDir Path data;

  @ParameterizedTest(name = "behind PgBouncer: {0}")
  @ValueSource(booleans = {false, true})
  void aServerThatWasCutOffAcknowledgesNothingOnceAnotherHasTakenOver(boolean pooled)
      throws Exception {
    try (Postgres database = Postgres.start()) {
      int port = pooled ? database.startPgBouncer() : database.port();
      try (Relay relay = new Relay(port);
          ServiceProcess first = new ServiceProcess(data, Postgres.settings(relay.port()))) {
        Api old = first.api();
        String heap = old.heap(HEAP);
        old.put("/v1/inputs/before", Points.TRACE).expect(201);
        String sweep = old.submit("/v1/sweeps", Points.sweep(40, "before"));
        assertThat(old.ended(sweep, "succeeded").at("/result/succeeded").asInt()).isEqualTo(40);
        String run = old.submit(heap + "/runs", Api.ENDLESS);
        old.awaitStatus(run, "running");

        assertThatThrownBy(
                () ->
                    new LocalService(Postgres.settings(port), "heaplab.server-lock-wait=0s", QUIET)
                        .close())
            .rootCause()
            .hasMessageContaining("another HeapLab server");
        assertThat(old.status(run)).isEqualTo("running");

        relay.cut();
        try (LocalService second = new LocalService(Postgres.settings(port))) {
          failRenewals(database);
          relay.mend();
          Api.eventually(() -> old.get(sweep).status() == 200);

          assertThat(
                  List.of(
                      old.post("/v1/heaps", HEAP),
                      old.delete(heap),
                      old.put("/v1/inputs/after", Points.TRACE),
                      old.delete("/v1/inputs/before"),
                      old.post("/v1/sweeps", Points.sweep(1, "before")),
                      old.patch(sweep, "{'label': 'late'}"),
                      old.delete(sweep)))
              .allSatisfy(reply -> assertThat(reply.problem(503)).contains("Another server"));

          database.sql().sql("drop function fail cascade").update();
          assertThat(first.exitStatus()).isOne();
          Api api = second.api();
          assertThat(database.sql().sql("select name from heaps").query(String.class).list())
              .containsExactly(api.get(heap).expect(200).get("name").asString());
          assertThat(api.ended(run, "failed").at("/error/kind").asString())
              .isEqualTo("interrupted");
          assertThat(api.get(sweep).expect(200).get("label").isNull()).isTrue();
          api.succeed("/v1/sweeps", Points.sweep(2, "before"));
        }
      }
    }
  }

  /** So that a server cannot learn in that way that its lease has gone. */
  private static void failRenewals(Postgres database) {
    database
        .sql()
        .sql(
            """
            create function fail() returns trigger language plpgsql as 'begin raise exception ''no''; end';
            create trigger fail before update of renewed_at on server_lease execute function fail()
            """)
        .update();
  }
}
