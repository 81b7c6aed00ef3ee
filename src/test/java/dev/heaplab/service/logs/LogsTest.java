package dev.heaplab.service.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.Uploads;
import dev.heaplab.input.gclog.LoggedJvm;
import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Real JVMs' logs over HTTP: their pauses, runs held against them, and runs priced by them. */
class LogsTest {
  private static final String SERIAL = "-XX:+UseSerialGC -Xms128m -Xmx128m -Xmn16m";
  private static final String CACHE = "{'type': 'cache', 'slots': 100000, 'steps': %d}";
  private static final List<String> LOGS = List.of("cache.log", "crowded.log", "g1.log");
  private static Api api;

  @BeforeAll
  static void upload(@TempDir Path folder) throws Exception {
    api = LocalService.shared().api();
    LoggedJvm jvm = new LoggedJvm(folder);
    String cache =
        new ReferenceJvm(folder).run(SERIAL + " -Xlog:gc*", "cache 100000 1000000 64 1 1");
    api.put("/v1/inputs/cache.log", cache.getBytes(UTF_8)).expect(201);
    String crowded = jvm.run("-XX:+UseG1GC -Xms32m -Xmx32m -Xlog:gc*", "crowded");
    api.put("/v1/inputs/crowded.log", Uploads.gzip(crowded.getBytes(UTF_8))).expect(201);
    String steady = jvm.run("-XX:+UseG1GC -Xms64m -Xmx64m -Xmn16m -Xlog:gc*", "steady");
    api.put("/v1/inputs/g1.log", steady.getBytes(UTF_8)).expect(201);
  }

  @AfterAll
  static void delete() {
    LOGS.forEach(log -> api.delete("/v1/inputs/" + log).expect(204));
  }

  private static JsonNode run(String flags, String workload, String more) {
    return api.succeed(
        "/v1/runs",
        "{'heap': {'jvmFlags': '%s'}, 'workload': %s%s}".formatted(flags, workload, more));
  }

  private static Api.Reply validate(JsonNode run, String log) {
    return api.get("/v1/runs/" + run.get("id").asString() + "/validation?log=" + log);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cache.log", "crowded.log"})
  void pausesAreTheSameInPagesOfAnySizeAndAddUpToTheDescription(String log) {
    String input = "/v1/inputs/" + log;
    JsonNode described = api.get(input).expect(200);
    List<JsonNode> pauses = api.items(input + "/pauses?limit=10000");
    assertThat(pauses).hasSize(described.get("pauses").asInt());
    assertThat(api.items(input + "/pauses?limit=7")).isEqualTo(pauses);
    for (JsonNode kind : described.get("kinds")) {
      double[] millis =
          api.items(input + "/pauses?kind=" + kind.get("kind").asString()).stream()
              .mapToDouble(pause -> pause.get("millis").asDouble())
              .sorted()
              .toArray();
      assertThat(millis).hasSize(kind.get("pauses").asInt());
      assertThat(kind.get("maxMillis").asDouble()).isEqualTo(millis[millis.length - 1]);
      assertThat(kind.get("p90Millis").asDouble())
          .isBetween(
              0.99 * millis[Math.max(0, (int) (0.9 * millis.length) - 1)],
              1.01 * millis[(int) (0.9 * millis.length)]);
    }
    assertThat(api.unchecked().get(input + "/pauses?kind=minor").problem(400)).contains("young");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          -Xmn16m | {'type': 'cache', 'slots': 100000, 'steps': 1000000} | agrees       | agrees
          -Xmn32m | {'type': 'cache', 'slots': 100000, 'steps': 1000000} | flags_differ | youngSize
          -Xmn16m | {'type': 'cache', 'slots': 100, 'steps': 1000000}    | disagrees    | promotedBytes
          """)
  void aRunIsHeldAgainstTheLog(String young, String workload, String verdict, String summary) {
    JsonNode found = validate(run(SERIAL + " " + young, workload, ""), "cache.log").expect(200);
    assertThat(found.get("verdict").asString()).as("%s", found.get("figures")).isEqualTo(verdict);
    assertThat(found.get("summary").asString()).contains(summary);
  }

  @Test
  void aLongerRunIsScaledToTheLogsAllocation() {
    JsonNode found = validate(run(SERIAL, CACHE.formatted(1_500_000), ""), "cache.log").expect(200);
    assertThat(found.get("scale").asDouble()).isCloseTo(2.0 / 3, withinPercentage(12));
    assertThat(found.at("/figures/0/error").asDouble()).isCloseTo(0, within(0.15));
    assertThat(found.get("warnings").toString()).contains("steady load");
    assertThat(found.at("/series/log")).isNotEmpty();
  }

  @Test
  void aLogOfAnotherCollectorOrNoneIsRefused() {
    JsonNode run = run(SERIAL, CACHE.formatted(1000), "");
    assertThat(validate(run, "g1.log").problem(400)).contains("is a log of G1");
    assertThat(validate(run, "absent.log").problem(400)).contains("upload it");
    assertThat(
            api.post(
                    "/v1/runs",
                    "{'workload': {'type': 'cache'}, 'calibration': {'inputs': ['cache.log',"
                        + " 'g1.log']}}")
                .problem(400))
        .contains("g1.log");
  }

  @Test
  void theLogsOwnProgramIsPricedAtTheLogsTime() {
    JsonNode predicted =
        run(SERIAL, CACHE.formatted(1_000_000), ", 'calibration': {'input': 'cache.log'}")
            .at("/result/predicted");
    double logged = api.get("/v1/inputs/cache.log").json().at("/kinds/0/totalMillis").asDouble();
    assertThat(predicted.get("youngPauseMillis").asDouble())
        .isCloseTo(logged, withinPercentage(15));
    assertThat(logged)
        .isStrictlyBetween(
            predicted.at("/ranges/youngPauseMillis/low").asDouble(),
            predicted.at("/ranges/youngPauseMillis/high").asDouble());
  }

  @Test
  void aKindOfPauseThatTheLogLacksHasTheUsualPrice() {
    JsonNode run =
        run(
            "-XX:+UseG1GC -Xmx16m",
            "{'type': 'script', 'ops': [{'op': 'collect', 'kind': 'full'}]}",
            ", 'calibration': {'input': 'g1.log'}");
    assertThat(run.at("/result/predicted/fullPauseMillis").asDouble())
        .isPositive()
        .isEqualTo(run.at("/result/predicted/pauseMillis").asDouble());
    assertThat(run.get("warnings").toString()).contains("full pauses and the log has none");
  }

  @Test
  void aShorterPauseGoalGivesMoreAndShorterPauses() {
    String sweep =
        api.submit(
            "/v1/sweeps",
            """
            {'heap': {'collector': 'g1', 'size': '256m'},
             'run': {'workload': {'type': 'queue', 'capacity': 500000, 'steps': 3000000, 'unlink': true},
                     'calibration': {'input': 'g1.log'}},
             'vary': {'heap.maxGCPauseMillis': [1, 10000]},
             'objective': {'minimize': 'result.predicted.meanYoungPauseMillis'}}
            """);
    assertThat(api.ended(sweep, "succeeded").at("/result/rankings/0/jvmFlags").asString())
        .endsWith("-XX:MaxGCPauseMillis=1");
    List<JsonNode> points = api.items(sweep + "/points");
    assertThat(points.getFirst().at("/result/youngCollections").asInt())
        .isGreaterThan(points.getLast().at("/result/youngCollections").asInt());
  }

  @Test
  void aRunsOwnLogIsNoEvidence() {
    JsonNode run = run(SERIAL, CACHE.formatted(1_000_000), "");
    String own = api.get("/v1/runs/" + run.get("id").asString() + "/gc.log").text();
    assertThat(
            api.put("/v1/inputs/own.log", own.getBytes(UTF_8))
                .expect(201)
                .get("simulated")
                .asBoolean())
        .isTrue();
    assertThat(validate(run, "own.log").problem(400)).contains("written by HeapLab");
    assertThat(
            api.post(
                    "/v1/runs",
                    "{'workload': {'type': 'cache'}, 'calibration': {'input': 'own.log'}}")
                .problem(400))
        .contains("written by HeapLab");
    api.delete("/v1/inputs/own.log").expect(204);
  }

  @Test
  void aHeapThatGrowsIsHeldAgainstItsCommittedSize(@TempDir Path folder) throws Exception {
    String flags = "-XX:+UseSerialGC -Xms16m -Xmx256m";
    String whole =
        new ReferenceJvm(folder).run(flags + " -Xlog:gc*", "cache 100000 1000000 64 1 1");
    // Without the program's closing System.gc(), which resizes the heap.
    String log = whole.substring(0, whole.indexOf('\n', whole.lastIndexOf("Pause Young")));
    assertThat(
            api.put("/v1/inputs/growing.log", log.getBytes(UTF_8))
                .expect(201)
                .get("jvmFlags")
                .asString())
        .isEqualTo(flags);
    String heap = api.heap("{'jvmFlags': '%s'}".formatted(flags));
    JsonNode run =
        api.succeed(heap + "/runs", "{'workload': %s}".formatted(CACHE.formatted(1_000_000)));
    JsonNode found = validate(run, "growing.log").expect(200);
    assertThat(found.get("verdict").asString()).as("%s", found.get("summary")).isEqualTo("agrees");
    JsonNode committed =
        found
            .get("figures")
            .valueStream()
            .filter(figure -> figure.get("name").asString().equals("peakCommittedBytes"))
            .findAny()
            .orElseThrow();
    assertThat(committed.get("run").asLong())
        .isCloseTo(committed.get("log").asLong(), withinPercentage(10))
        .isLessThan(200L << 20);
    api.delete(heap).expect(204);
    assertThat(validate(run, "growing.log").json().get("verdict").asString()).isEqualTo("agrees");
    assertThat(
            validate(run(flags + " -Xms256m", CACHE.formatted(1_000_000), ""), "growing.log")
                .json()
                .get("summary")
                .asString())
        .contains("initialSize");
    api.delete("/v1/inputs/growing.log").expect(204);
  }
}
