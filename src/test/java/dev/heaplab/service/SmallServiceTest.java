package dev.heaplab.service;

import static dev.heaplab.service.Scripts.run;
import static dev.heaplab.service.Scripts.script;
import static dev.heaplab.service.Scripts.seeds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Legal requests that are large for a service with a Java heap of 96 MiB. */
@Tag("slow")
class SmallServiceTest {
  @TempDir private static Path data;
  private static ServiceProcess service;
  private static Api api;

  @BeforeAll
  static void start() throws IOException {
    service =
        new ServiceProcess(
            "96m",
            data,
            List.of(
                "heaplab.workers=2",
                "heaplab.memory-budget=128m",
                "heaplab.disk-budget=400m",
                "server.tomcat.connection-timeout=4s"));
    api = service.api().unchecked();
  }

  @AfterEach
  void nothingIsLeft() throws IOException {
    assertThat(service.log()).doesNotContain("OutOfMemoryError", " ERROR ");
    Api.eventually(
        () ->
            api.metric("heaplab_offheap_bytes") + api.metric("heaplab_java_heap_held_bytes") == 0);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static <T> List<T> atOnce(int clients, Callable<T> client) throws InterruptedException {
    try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
      return threads.invokeAll(Collections.nCopies(clients, client)).stream()
          .map(Future::resultNow)
          .toList();
    }
  }

  @Test
  void aSweepOfLargeResultsSettlesAndGivesThemBackWhole() {
    String sweep =
        api.submit(
            "/v1/sweeps",
            "{'heap':{'size':'1m'},'run':{'workload':%s},'vary':{%s},'objective':{'minimize':'result.allocatedBytes'}}"
                .formatted(script(150, 150), seeds(14)));
    assertThat(api.ended(sweep, "succeeded").at("/result/rankings/0/points")).hasSize(14);
    JsonNode last = api.get(sweep + "/points?after=12").expect(200).at("/items/0/result");
    assertThat(last.get("inspections"))
        .hasSize(150)
        .allSatisfy(cells -> assertThat(cells).hasSize(150));
    assertThat(api.get(sweep + "/points.csv").text().lines()).hasSize(15);
    api.delete(sweep).expect(204);
  }

  @Test
  void aRankingThatRepeatsLongValuesIsReadListedAndDeleted() {
    String sweep =
        api.submit(
            "/v1/sweeps",
            "{'vary':{'heap.size':['2m'],'run.workload':[%s,%s],%s},'objective':{'minimize':'result.allocatedBytes'}}"
                .formatted(script(4000, 0), script(4001, 0), seeds(20)));
    JsonNode ranked = api.ended(sweep, "succeeded").at("/result/rankings");
    assertThat(ranked.at("/39/points/0/values/run.workload/ops")).hasSize(4001);
    assertThat(api.get("/v1/sweeps").expect(200).at("/items/0/result/rankings")).isEqualTo(ranked);
    api.delete(sweep).expect(204);
  }

  @Test
  void longScriptsTakeTurnsAndHaveManyReaders() throws InterruptedException {
    String request = run("1m", script(0, 150_000));
    List<String> runs = atOnce(3, () -> api.submit("/v1/runs", request));
    runs.forEach(
        run -> assertThat(api.ended(run, "succeeded").at("/workload/ops")).hasSize(150_000));
    assertThat(api.get(runs.getFirst() + "/request").text()).isEqualTo(request.replace('\'', '"'));
    assertThat(atOnce(12, () -> api.get("/v1/runs").status())).containsOnly(200);
    runs.forEach(run -> api.delete(run).expect(204));
  }

  @Test
  void aListStaysWholeWhileItsJobsAreDeleted() throws Exception {
    String request = run("1m", script(0, 150_000));
    List<String> runs = atOnce(4, () -> api.submit("/v1/runs", request));
    runs.forEach(run -> api.ended(run, "succeeded"));
    try (InputStream list = URI.create(api.url() + "/v1/runs").toURL().openStream();
        ExecutorService other = Executors.newFixedThreadPool(runs.size())) {
      byte[] start = list.readNBytes(1000);
      List<Future<JsonNode>> deletions =
          runs.stream().map(run -> other.submit(() -> api.delete(run).expect(204))).toList();
      InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), list);
      assertThat(JsonMapper.shared().readTree(whole).at("/items/0/workload/ops")).hasSize(150_000);
      assertThat(deletions).allSatisfy(Future::get);
    }
  }

  @Test
  void whatCouldNeverBeHeldIsRefused() {
    assertThat(api.post("/v1/runs", run("1m", script(0, 1_000_000))).problem(413)).contains("-Xmx");
    assertThat(api.post("/v1/heaps", "{'size':[" + "{},".repeat(300_000) + "{}]}").problem(413))
        .contains("values");
    // Every point is invalid, so a 413 shows that none was made first.
    assertThat(
            api.post(
                    "/v1/sweeps",
                    "{'run':{'workload':%s},'vary':{'heap.cardSize':[500],%s}}"
                        .formatted(script(4000, 0), seeds(5000)))
                .problem(413))
        .contains("all points together");
  }

  @Test
  void objectsThatAllStayRootedTakeNoJavaHeap() {
    api.succeed(
        "/v1/runs",
        run(
            "56m",
            "{'type':'synthetic','allocateBytes':'32m','liveBytes':0,'size':{'type':'fixed','mean':16},'lifetime':{'type':'fixed','mean':'600m'}}"));
  }

  @Test
  void theVerifiersTablesAreInsideTheBudgetAndTheirRefusalLeavesTheHeapAsItWas() {
    String heap = api.heap("{'size':'116m'}");
    api.succeed(
        heap + "/runs",
        "{'workload':{'type':'synthetic','allocateBytes':0,'liveBytes':'50m','size':{'type':'fixed','mean':16}}}");
    JsonNode stats = api.get(heap + "/stats").expect(200);
    assertThat(stats.get("reachable").isNull()).isTrue();
    assertThat(stats.at("/warnings/0").asString()).contains("heaplab.memory-budget");

    JsonNode error =
        api.ended(api.submit(heap + "/collections", "{'verify':true}"), "failed").get("error");
    assertThat(error.get("kind").asString()).isEqualTo("budget_spent");
    assertThat(api.get(heap).json().get("resetAt").isNull()).isTrue();
    assertThat(api.get(heap + "/stats").json().get("objects")).isEqualTo(stats.get("objects"));
    api.delete(heap).expect(204);
  }

  @Test
  void aHeapWhoseWorkIsRefusedHalfWayIsEmptiedAndSaysSo() {
    String heap = api.heap("{'size':'116m'}");
    JsonNode run =
        api.ended(
            api.submit(
                heap + "/runs",
                "{'workload':{'type':'synthetic','liveBytes':0,'size':{'type':'fixed','mean':16},'lifetime':{'type':'fixed','mean':'600m'}}}"),
            "failed");
    assertThat(run.at("/error/kind").asString()).isEqualTo("budget_spent");
    assertThat(run.get("warnings").toString()).contains("has been emptied");
    assertThat(api.get(heap).json().get("resetAt").isString()).isTrue();
    api.succeed(heap + "/runs", Api.SHORT);
    api.delete(heap).expect(204);
  }

  @Test
  void stalledClientsHoldNeitherThreadsNorDisk() throws IOException {
    List<StalledUpload> stalled = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      stalled.add(new StalledUpload(api, "PUT /v1/inputs/slow-" + i, 300 << 20));
      stalled.add(new StalledUpload(api, "POST /v1/runs", 30 << 20));
    }
    api.get("/actuator/health/liveness").expect(200);
    api.succeed("/v1/runs", run("1m", script(1000, 0)));
    for (StalledUpload upload : stalled) {
      try (upload) {
        assertThat(upload.answer()).startsWith("HTTP/1.1 408").contains("application/problem+json");
      }
    }
  }
}
