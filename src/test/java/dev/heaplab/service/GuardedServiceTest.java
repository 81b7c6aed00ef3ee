package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A service with a token and small limits. */
class GuardedServiceTest {
  private static LocalService service;
  private static Api api;

  @BeforeAll
  static void start() {
    service =
        new LocalService(
            "heaplab.api-token=open-sesame",
            "heaplab.workers=2",
            "heaplab.memory-budget=64m",
            "heaplab.disk-budget=1m",
            "heaplab.limits.heaps=2",
            "heaplab.limits.queue-length=3",
            "heaplab.limits.run-threads=3",
            "heaplab.limits.run-records=2",
            "heaplab.limits.run-inspections=1",
            "heaplab.limits.json-size=4k",
            "heaplab.limits.upload-size=700k",
            "heaplab.limits.upload-expanded-size=2m");
    api = service.api().with("Authorization", "Bearer open-sesame");
  }

  @AfterEach
  void deleteHeaps() {
    api.items("/v1/heaps")
        .forEach(heap -> api.delete("/v1/heaps/" + heap.get("name").asString()).expect(204));
  }

  @AfterAll
  static void stop() throws IOException {
    service.close();
  }

  @Test
  void theApiNeedsTheTokenAndNothingElseDoes() {
    Api stranger = service.api();

    assertThat(stranger.post("/v1/heaps", "{}").problem(401)).contains("Authorization: Bearer");
    assertThat(stranger.get("/v1/heaps").header("WWW-Authenticate")).startsWith("Bearer");
    stranger.with("Authorization", "Bearer open-sesam").get("/v1/heaps").problem(401);
    stranger.unchecked().get("/%761/heaps").problem(401);
    assertThat(
            List.of(
                "/actuator/health",
                "/actuator/health/liveness",
                "/actuator/prometheus",
                "/api",
                "/openapi.yaml"))
        .allSatisfy(open -> assertThat(stranger.get(open).status()).isEqualTo(200));
    stranger.get("/actuator/env").problem(404);
  }

  @Test
  void heapsAreLimitedInMemoryAndNumber() {
    assertThat(api.post("/v1/heaps", "{'size': '64m'}").problem(507))
        .contains("heaplab.memory-budget");
    api.heap("{'size': '40m'}");
    assertThat(api.post("/v1/heaps", "{'size': '40m'}").problem(507))
        .contains("heaplab.memory-budget");
    api.heap("{'size': '4m'}");
    assertThat(api.post("/v1/heaps", "{'size': '4m'}").problem(507))
        .contains("heaplab.limits.heaps");
  }

  @Test
  void aOneOffRunWaitsForMemoryWithoutHoldingOthersUp() {
    String heap = api.heap("{'size': '40m'}");
    ObjectNode large = Api.json(Api.SHORT).set("heap", Api.json("{'size': '40m'}"));
    List<String> waiting = List.of(api.submit("/v1/runs", large), api.submit("/v1/runs", large));

    api.succeed("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m'}")));
    assertThat(waiting).map(api::status).containsOnly("queued");
    api.delete(heap).expect(204);

    waiting.forEach(run -> api.ended(run, "succeeded"));
    api.post("/v1/runs", large.set("heap", Api.json("{'size': '64m'}"))).problem(507);
  }

  @Test
  void aFullQueueSaysWhenToComeBack() {
    String runs = api.heap("{'size': '8m'}") + "/runs";
    api.awaitStatus(api.submit(runs, Api.ENDLESS), "running");
    List<String> queued = Stream.generate(() -> api.submit(runs, Api.ENDLESS)).limit(3).toList();

    Api.Reply refused = api.post(runs, Api.ENDLESS);

    assertThat(refused.problem(429)).contains("heaplab.limits.queue-length");
    assertThat(refused.header("Retry-After")).matches("\\d+");
    api.cancel(queued.getFirst()).expect(200);
    api.post(runs, Api.ENDLESS).expect(202);
  }

  @Test
  void aRunIsLimitedInThreadsRecordsAndInspections() {
    String runs = api.heap("{'size': '8m'}") + "/runs";
    String run = api.submit(runs, Api.SHORT);

    assertThat(api.ended(run, "succeeded").get("warnings").toString())
        .contains("heaplab.limits.run-records");
    assertThat(api.items(run + "/collections")).hasSize(2);
    assertThat(
            api.post(runs, Api.json(Api.SHORT).put("mode", "threads").put("mutators", 4))
                .problem(400))
        .contains("heaplab.limits.run-threads");
    JsonNode script =
        api.succeed(
            runs,
            "{'workload': {'type': 'script', 'ops': [{'op': 'alloc', 'id': 'a'}"
                + ", {'op': 'inspect'}".repeat(5)
                + "]}}");
    assertThat(script.at("/result/inspections")).hasSizeLessThan(5);
    assertThat(script.get("warnings")).isNotEmpty();
  }

  @Test
  void bodiesAndDiskAreLimited() throws IOException {
    assertThat(api.post("/v1/heaps", "{" + " ".repeat(5000) + "}").problem(413))
        .contains("heaplab.limits.json-size");
    assertThat(api.put("/v1/inputs/large", trace(800_000)).problem(413))
        .contains("heaplab.limits.upload-size");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(trace(3_000_000));
    }
    assertThat(api.put("/v1/inputs/packed", packed.toByteArray()).problem(413))
        .contains("heaplab.limits.upload-expanded-size");

    api.put("/v1/inputs/first", trace(600_000)).expect(201);
    assertThat(api.put("/v1/inputs/second", trace(600_000)).problem(507))
        .contains("heaplab.disk-budget");
    api.delete("/v1/inputs/first").expect(204);
    api.put("/v1/inputs/second", trace(600_000)).expect(201);
  }

  private static byte[] trace(int bytes) {
    return ("a T0 O1 S32 N1 C1\n" + "+ T0 O1\n- T0 O1\n".repeat(bytes / 16))
        .getBytes(StandardCharsets.US_ASCII);
  }
}
