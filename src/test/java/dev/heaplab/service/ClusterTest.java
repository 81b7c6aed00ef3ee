package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A server and two worker processes on one PostgreSQL, each with a data directory of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ClusterTest {
  private static final String HEAP = "{'size': '8m'}";

  private static final Map<String, ServiceProcess> WORKERS = new HashMap<>();
  private static Postgres database;
  private static LocalService server;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path data) throws IOException {
    database = Postgres.start();
    server =
        new LocalService(
            Stream.concat(
                    database.settings().stream(),
                    Stream.of("heaplab.workers=1", "heaplab.memory-budget=64m"))
                .toArray(String[]::new));
    api = server.api();
    for (String name : List.of("left", "right")) {
      WORKERS.put(
          name,
          new ServiceProcess(
              data.resolve(name),
              database.settings(),
              "heaplab.role=worker",
              "heaplab.workers=1",
              "heaplab.instance-name=" + name));
    }
    // With its memory taken, the server hands every shared job on to the workers.
    api.heap("{'name': 'ballast', 'size': '58m'}");
    for (ServiceProcess worker : WORKERS.values()) {
      worker.api();
    }
  }

  @AfterAll
  static void stop() throws IOException {
    WORKERS.values().forEach(ServiceProcess::kill);
    if (server != null) {
      server.close();
    }
    if (database != null) {
      database.close();
    }
  }

  @Test
  @Order(1)
  void aWorkerGetsItsInputThroughTheDatabase() throws IOException {
    // More than one chunk.
    String trace =
        IntStream.rangeClosed(1, 250_000)
            .mapToObj(id -> "a T0 O" + id + " S32 N1 C1\n")
            .collect(Collectors.joining());
    api.put("/v1/inputs/shared", trace.getBytes(StandardCharsets.US_ASCII)).expect(201);

    JsonNode run =
        api.succeed(
            "/v1/runs", "{'heap': " + HEAP + ", 'workload': {'type': 'trace', 'input': 'shared'}}");

    assertThat(run.at("/result/allocatedObjects").asInt()).isEqualTo(250_000);
    Api worker = WORKERS.get(run.get("worker").asString()).api();
    assertThat(worker.metric("heaplab_allocated_bytes_total", "heap='_ephemeral'"))
        .isEqualTo(250_000 * 32);
    assertThat(worker.series("heaplab_jobs")).isEmpty();
    worker.get("/v1/runs").problem(404);
  }

  @Test
  @Order(2)
  void progressAndCancellationCrossInstances() {
    String run = api.submit("/v1/runs", Api.json(Api.ENDLESS).set("heap", Api.json(HEAP)));
    Api.eventually(() -> api.get(run).json().get("progress").asDouble() > 0);

    api.cancel(run).expect(200);

    assertThat(api.ended(run, "cancelled").get("worker").asString()).isIn(WORKERS.keySet());
  }

  @Test
  @Order(3)
  void anOutageCostsRequestsButNoResult() throws IOException {
    String run =
        api.submit("/v1/heaps/ballast/runs", Api.json(Api.ENDLESS).put("timeLimitSeconds", 3));
    String next = api.submit("/v1/heaps/ballast/runs", Api.SHORT);
    api.awaitStatus(run, "running");

    database.crash();
    try {
      Api.Reply refused = api.get(run);
      assertThat(refused.problem(503)).contains("database");
      assertThat(refused.header("Retry-After")).isNotNull();
      api.post("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json(HEAP))).problem(503);
      api.get("/actuator/health/liveness").expect(200);
      api.get("/v1/heaps/ballast/stats").expect(200);
      Api.eventually(() -> api.get("/v1/heaps/ballast/stats").json().hasNonNull("reachable"));
    } finally {
      database.resume();
    }

    Api.eventually(() -> api.get(run).status() == 200);
    assertThat(api.ended(run, "failed").at("/result/allocatedObjects").asLong()).isPositive();
    api.ended(next, "succeeded");
  }

  @Test
  @Order(4)
  void aKilledWorkersPointsRunElsewhereAndEqualASingleInstances() {
    String request =
        "{'heap': "
            + HEAP
            + ", 'run': {'workload': {'type': 'cache', 'slots': 2000, 'steps': 2000000}}, 'vary':"
            + " {'heap.cardSize': [128, 256, 512, 1024], 'run.seed': [1, 2]}, 'objective':"
            + " {'minimize': 'result.cards.scannedBytes'}}";
    String sweep = api.submit("/v1/sweeps", request);
    AtomicReference<JsonNode> victim = new AtomicReference<>();
    Api.eventually(
        () -> {
          api.items(sweep + "/points").stream()
              .filter(point -> point.get("status").asString().equals("running"))
              .forEach(victim::set);
          return victim.get() != null;
        });

    WORKERS.get(victim.get().get("worker").asString()).kill();

    Api single = LocalService.shared().api();
    String alone = single.submit("/v1/sweeps", request);
    assertThat(api.ended(sweep, "succeeded").get("result"))
        .isEqualTo(single.ended(alone, "succeeded").get("result"));
    assertThat(results(api, sweep)).hasSize(8).isEqualTo(results(single, alone));
  }

  private static List<JsonNode> results(Api service, String sweep) {
    return service.items(sweep + "/points").stream().map(point -> point.get("result")).toList();
  }
}
