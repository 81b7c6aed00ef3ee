package dev.heaplab.service.sweeps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.hotspot.log.write.LogFormat;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BoundedSweepTest {
  private static final String SWEEP =
      """
      {'heap': {'size': '64m'},
       'run': {'workload': {'type': 'cache', 'slots': 20000, 'steps': 400000}%s},
       'vary': {'heap.youngSize': ['1m', '2m', '8m', '32m']},
       'objective': %s}
      """;

  private final Api api = LocalService.shared().api();

  private JsonNode ranking(String moreOfRun, String objective) {
    return api.succeed("/v1/sweeps", SWEEP.formatted(moreOfRun, objective))
        .at("/result/rankings/0");
  }

  private JsonNode smallestWith(String bound) {
    return ranking(
        "",
        "{'minimize': 'heap.youngSize', 'subjectTo': [{'measure': 'result.youngCollections', %s}]}"
            .formatted(bound));
  }

  @Test
  void theSmallestSettingWithinTheBoundsWins() {
    JsonNode ranking = smallestWith("'atMost': 10");
    assertThat(ranking.get("jvmFlags").asString()).endsWith("-Xmn8m");
    assertThat(ranking.get("distinguishable").asBoolean()).isTrue();
    assertThat(
            ranking.get("excluded").valueStream().map(point -> point.at("/reasons/0").asString()))
        .hasSize(2)
        .allMatch(reason -> reason.matches("result.youngCollections is \\d+, above 10"));

    JsonNode none = smallestWith("'atLeast': 1000");
    assertThat(none.get("best").isNull()).isTrue();
    assertThat(none.get("summary").asString())
        .startsWith("No point can be ranked")
        .endsWith("below 1000.");
  }

  @Test
  void aBoundThatIsMetByLessThanTheErrorIsInDoubt() {
    String run =
        api.succeed(
                "/v1/runs",
                "{'heap': {'youngSize': '2m'}, 'workload': {'type': 'cache', 'slots': 20000,"
                    + " 'steps': 800000}}")
            .get("id")
            .asString();
    api.put(
            "/v1/inputs/bounded.log",
            api.get("/v1/runs/" + run + "/gc.log")
                .text()
                .replace(LogFormat.SIMULATED, "")
                .getBytes(StandardCharsets.UTF_8))
        .expect(201);
    String calibrated = ", 'calibration': {'input': 'bounded.log'}";
    String longest = "result.predicted.maxYoungPauseMillis";

    JsonNode best = ranking(calibrated, "{'minimize': '%s'}".formatted(longest)).at("/points/0");
    double millis = best.get("median").asDouble();
    assertThat(millis)
        .isStrictlyBetween(best.at("/range/low").asDouble(), best.at("/range/high").asDouble());

    JsonNode bounded =
        ranking(
            calibrated,
            "{'minimize': '%s', 'subjectTo': [{'measure': '%1$s', 'atMost': %s}]}"
                .formatted(longest, millis * 1.0001));
    assertThat(bounded.at("/points/0/doubts/0").asString()).contains("but may be");
    assertThat(bounded.get("summary").asString()).contains("At the best point, " + longest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'minimize': 'heap.size'}                                                             | must be a path of vary
          {'minimize': 'result.predicted.maxPauseMillis'}                                       | run.calibration is missing
          {'minimize': 'heap.youngSize', 'subjectTo': [{'measure': 'pause', 'atMost': 1}]}      | subjectTo[0].measure is
          {'minimize': 'heap.youngSize', 'subjectTo': [{'measure': 'result.youngCollections'}]} | subjectTo[0].atMost is missing
          {'minimize': 'heap.youngSize', 'subjectTo': [null]}                                   | subjectTo
          """)
  void anObjectiveThatCannotBeMeasuredIsRefused(String objective, String problem) {
    assertThat(api.post("/v1/sweeps", SWEEP.formatted("", objective)).problem(400))
        .contains(problem);
  }

  @Test
  void aWinnerThatPausesLongerThanTheGivenFlagsIsNotOffered() {
    String sweep =
        """
        {'heap': {'jvmFlags': '-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn16m'},
         'run': {'workload': {'type': 'cache', 'slots': 14000, 'steps': 500000}},
         'vary': {'heap.youngSize': ['256k', '16m']}, 'objective': {'%s': 'result.youngCollections'}}
        """;
    JsonNode harmful =
        api.succeed("/v1/sweeps", sweep.formatted("maximize")).at("/result/rankings/0");
    assertThat(harmful.at("/best/heap.youngSize").asString()).isEqualTo("256k");
    assertThat(harmful.at("/winner/fullCollections").asInt())
        .isGreaterThan(harmful.at("/winner/givenFullCollections").asInt());
    assertThat(harmful.get("jvmFlags").isNull()).isTrue();
    assertThat(harmful.at("/winner/withheld").asString()).contains("predicted to pause");
    JsonNode harmless =
        api.succeed("/v1/sweeps", sweep.formatted("minimize")).at("/result/rankings/0");
    assertThat(harmless.get("jvmFlags").asString()).contains("-Xmn16m");
  }
}
