package dev.heaplab.service.sweeps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SweepsTest {
  private final Api api = LocalService.shared().api();

  private static ObjectNode sweep(String run, String more) {
    return Api.json("{'heap': {'size': '8m'}, 'run': " + run + ", " + more + "}");
  }

  private static String seeds(int count) {
    return "'vary': {'run.seed': " + IntStream.range(0, count).boxed().toList() + "}";
  }

  private List<JsonNode> repeatsByStart(String sweep) {
    return api.items(sweep + "/points").stream()
        .flatMap(
            point ->
                point
                    .get("repeats")
                    .valueStream()
                    .map(
                        repeat ->
                            (JsonNode) ((ObjectNode) repeat).set("point", point.get("point"))))
        .sorted(Comparator.comparing(repeat -> time(repeat, "startedAt")))
        .toList();
  }

  private static Instant time(JsonNode job, String field) {
    return Instant.parse(job.get(field).asString());
  }

  @Test
  void pointsEqualSingleRunsAndAreRanked() {
    String path =
        api.submit(
            "/v1/sweeps",
            sweep(
                Api.SHORT,
                "'vary': {'heap.youngSize': ['2m', '512k'], 'run.workload.steps': [50000, 90000]},"
                    + " 'objective': {'minimize': 'result.youngCollections'}"));
    JsonNode sweep = api.ended(path, "succeeded");
    List<JsonNode> points = api.items(path + "/points?limit=3");

    assertThat(points).hasSize(4);
    for (JsonNode point : points) {
      ObjectNode alone = Api.json(Api.SHORT);
      alone
          .withObjectProperty("heap")
          .put("size", "8m")
          .set("youngSize", point.get("values").get("heap.youngSize"));
      alone
          .withObjectProperty("workload")
          .set("steps", point.get("values").get("run.workload.steps"));
      assertThat(point.get("result")).isEqualTo(api.succeed("/v1/runs", alone).get("result"));
    }
    assertThat(sweep.at("/result/rankings"))
        .hasSize(2)
        .allSatisfy(
            group -> assertThat(group.get("best")).isEqualTo(Api.json("{'heap.youngSize': '2m'}")));
    assertThat(sweep.at("/heap/cardSize").asInt()).isEqualTo(512);
    assertThat(sweep.get("heap").has("youngSize")).isFalse();
    assertThat(api.items("/v1/sweeps")).contains(sweep);
    api.delete(path).expect(204);
    api.get(path + "/points").problem(404);
  }

  @Test
  void aPointThatRunsOutOfMemoryIsNotRankedAndTheTableKeepsTextAsText() throws IOException {
    String path =
        api.submit(
            "/v1/sweeps",
            """
            {'run': {'workload': {'type': 'cache', 'slots': 50000, 'steps': 60000, 'payloadBytes': 128, 'storeEvery': 1}},
             'vary': {'heap.jvmFlags': ['-Xmx4m -Dx=a,b', '-Xmx32m']}, 'objective': {'minimize': 'result.allocatedBytes'}}\
            """);
    JsonNode sweep = api.ended(path, "succeeded");
    List<CSVRecord> rows =
        CSVFormat.RFC4180
            .builder()
            .setHeader()
            .get()
            .parse(new StringReader(api.get(path + "/points.csv").text()))
            .getRecords();

    assertThat(sweep.at("/result/failed").asInt()).isEqualTo(1);
    assertThat(sweep.at("/result/rankings/0/points")).hasSize(1);
    assertThat(sweep.get("warnings")).isNotEmpty().isEqualTo(sweep.at("/result/warnings"));
    assertThat(rows)
        .map(row -> row.get("heap.jvmFlags"))
        .containsExactly("'-Xmx4m -Dx=a,b", "'-Xmx32m");
    assertThat(rows).map(row -> row.get("error.kind")).containsExactly("out_of_memory", "");
    assertThat(rows.get(1).get("result.allocatedBytes"))
        .isEqualTo(sweep.at("/result/rankings/0/points/0/median").toString());
  }

  @Test
  void timedRepeatsRunOneAtATimeAndInterleaved() {
    String path =
        api.submit(
            "/v1/sweeps",
            sweep(
                Api.SHORT,
                "'vary': {'heap.cardSize': [128, 256, 512]}, 'repeats': 3, 'objective':"
                    + " {'minimize': 'timing.wallMillis'}"));
    JsonNode sweep = api.ended(path, "succeeded");
    List<JsonNode> repeats = repeatsByStart(path);

    assertThat(sweep.at("/result/rankings/0/points"))
        .hasSize(3)
        .allSatisfy(point -> assertThat(point.get("samples").asInt()).isEqualTo(3));
    assertThat(repeats.subList(0, 4).stream().map(repeat -> repeat.get("point")).distinct())
        .hasSize(3);
    for (int i = 1; i < repeats.size(); i++) {
      assertThat(time(repeats.get(i), "startedAt"))
          .isAfterOrEqualTo(time(repeats.get(i - 1), "endedAt"));
    }
  }

  @Test
  void aLargeSweepStarvesNeitherRunsNorOtherSweepsAndCanBeCancelled() {
    String large = api.submit("/v1/sweeps", sweep(Api.SHORT, seeds(5000)));
    Api.eventually(
        () -> api.get(large + "/points?limit=1").expect(200).at("/items/0/result").isObject());
    String heap = api.heap("{'size': '8m'}");

    api.succeed(heap + "/runs", Api.SHORT);
    api.succeed("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m'}")));
    api.succeed("/v1/sweeps", sweep(Api.SHORT, seeds(5)));

    assertThat(api.get(large).json().get("progress").asDouble()).isStrictlyBetween(0.0, 1.0);
    api.cancel(large).expect(200);
    JsonNode result = api.ended(large, "cancelled").get("result");
    assertThat(result.get("succeeded").asInt())
        .isPositive()
        .isEqualTo(5000 - result.get("cancelled").asInt());
    api.delete(large).expect(204);
    api.delete(heap).expect(204);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'vary': {'heap.cardSize': [512, 500]}             | heap.cardSize is 500
          'vary': {'heap.cardsize': [512]}                  | heap.cardsize is not a field
          'vary': {'run.workload.slots': [5, 'x']}          | run.workload.slots is "x"
          'vary': {'cardSize': [512]}                       | like heap.cardSize
          'vary': {'heap.cardSize': []}                     | at least one value
          'vary': {'heap.size.x': [1]}                      | which has no x
          'repeats': 0                                      | repeats is 0
          'objective': {'minimize': 'result.speed'}         | result.cards.scannedBytes
          'objective': {}                                   | objective.minimize is missing
          """)
  void oneBadPointRefusesTheWholeSweep(String fields, String remark) {
    int before = api.items("/v1/sweeps").size();

    assertThat(api.post("/v1/sweeps", sweep(Api.SHORT, fields)).problem(400)).contains(remark);
    assertThat(api.items("/v1/sweeps")).hasSize(before);
  }

  @Test
  void timedPointsThatWaitForAnIdleInstanceHoldUpNoRun() {
    String heap = api.heap("{'size': '8m'}");
    api.awaitStatus(api.submit(heap + "/runs", Api.ENDLESS), "running");
    String timed =
        api.submit(
            "/v1/sweeps",
            sweep(Api.SHORT, seeds(4) + ", 'objective': {'minimize': 'timing.wallMillis'}"));
    api.get(timed + "?wait=0.5").expect(200);

    api.succeed("/v1/runs", Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m'}")));

    assertThat(api.status(timed)).isEqualTo("queued");
    api.delete(heap).expect(204);
    api.ended(timed, "succeeded");
  }

  @Test
  void tooManyPointsAreRefused() {
    assertThat(api.post("/v1/sweeps", sweep(Api.SHORT, seeds(10_001))).problem(400))
        .contains("10001", "10000");
  }
}
