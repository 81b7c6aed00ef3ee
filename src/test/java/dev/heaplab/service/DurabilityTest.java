package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Whatever was acknowledged outlives the process. */
class DurabilityTest {
  private static final byte[] TRACE =
      "a T0 O1 S32 N1 C1\n+ T0 O1\n".getBytes(StandardCharsets.US_ASCII);

  @TempDir Path data;

  @Test
  void killOnSqlite() throws Exception {
    survives(List.of(), true);
  }

  @Test
  @Tag("slow")
  void killOnPostgres() throws Exception {
    try (Postgres database = Postgres.start()) {
      survives(database.settings(), true);
    }
  }

  @Test
  @Tag("slow")
  void sigterm() throws Exception {
    survives(List.of(), false);
  }

  private void survives(List<String> settings, boolean killed) throws Exception {
    String heap = "/v1/heaps/kept";
    String done;
    JsonNode answer;
    String cutOff;
    String needsContents;
    List<String> queued;
    String restarted;
    try (ServiceProcess first = new ServiceProcess(data, settings, "heaplab.workers=2")) {
      Api api = first.api();
      api.heap("{'name': 'kept', 'size': '8m'}");
      api.put("/v1/inputs/kept", TRACE).expect(201);
      done = api.submit(heap + "/runs", Api.SHORT);
      answer = api.ended(done, "succeeded");
      cutOff = api.submit(heap + "/runs", Api.ENDLESS);
      restarted =
          api.submit("/v1/runs", Api.json(Api.ENDLESS).set("heap", Api.json("{'size': '8m'}")));
      api.awaitStatus(cutOff, "running");
      api.awaitStatus(restarted, "running");
      needsContents = api.submit(heap + "/collections", "{'kind': 'full'}");
      queued =
          List.of(
              api.submit(heap + "/runs", "{'workload': {'type': 'trace', 'input': 'kept'}}"),
              api.submit(
                  "/v1/sweeps",
                  "{'heap': {'size': '8m'}, 'run': "
                      + Api.SHORT
                      + ", 'vary': {'run.seed': [1, 2]}}"));
      if (!killed) {
        first.terminate();
        assertThat(first.log()).doesNotContain(" ERROR ", " WARN ");
      }
    }

    Instant restart = Instant.now();
    try (ServiceProcess second = new ServiceProcess(data, settings, "heaplab.workers=2")) {
      Api api = second.api();
      assertThat(api.get(done).expect(200)).isEqualTo(answer);
      assertThat(api.items(done + "/collections")).isNotEmpty();
      assertThat(Instant.parse(api.get(heap).expect(200).get("resetAt").asString()))
          .isAfter(restart);
      for (String job : List.of(cutOff, needsContents)) {
        assertThat(api.ended(job, "failed").at("/error/kind").asString()).isEqualTo("interrupted");
      }
      queued.forEach(job -> api.ended(job, "succeeded"));
      assertThat(api.get(heap + "/stats").json().at("/objects/count").asInt()).isEqualTo(1);
      Api.eventually(
          () ->
              Instant.parse(
                      api.get(restarted).json().get("startedAt").asString(Instant.EPOCH.toString()))
                  .isAfter(restart));
    }
  }
}
