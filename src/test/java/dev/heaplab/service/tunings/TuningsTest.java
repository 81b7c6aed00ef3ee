package dev.heaplab.service.tunings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.input.gclog.LoggedJvm;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The page's sample, which is a real program's recording and logs, through the service. */
class TuningsTest {
  private static final List<String> FILES =
      List.of("shop.recording", "shop-g1.log.gz", "shop-serial.log.gz");
  private static Api api;

  @BeforeAll
  static void upload() throws IOException {
    api = LocalService.shared().api();
    for (String name : FILES) {
      try (InputStream file = TuningsTest.class.getResourceAsStream("/static/samples/" + name)) {
        api.put("/v1/inputs/t-" + name, file.readAllBytes()).expect(201);
      }
    }
  }

  @AfterAll
  static void delete() {
    FILES.forEach(name -> api.delete("/v1/inputs/t-" + name).expect(204));
  }

  private static String request(String more) {
    return "{'recording': 't-shop.recording'%s}".formatted(more);
  }

  @Test
  @Tag("slow")
  void theLeastHeapKeepsItsLimitsAndIsTheJvmThatItsFlagsStart() {
    JsonNode tuning =
        api.succeededAtLength(
            api.submit(
                "/v1/tunings",
                request(
                    ", 'logs': ['t-shop-g1.log.gz', 't-shop-serial.log.gz'], 'goal': 'memory',"
                        + " 'extraPausePercent': 20")));
    JsonNode advice = tuning.get("result");
    assertThat(advice.get("verdict").asString())
        .as("%s", advice.get("summary"))
        .isEqualTo("change");
    long liveBytes = api.get("/v1/inputs/t-shop.recording").json().get("maxLiveBytes").asLong();
    assertThat(advice.get("heapBytes").asLong())
        .isBetween(liveBytes * 6 / 5, advice.at("/present/heapBytes").asLong() * 3 / 4);
    assertThat(advice.get("headroomPercent").asInt()).isGreaterThanOrEqualTo(20);
    assertThat(advice.at("/ranking/0/jvmFlags")).isEqualTo(advice.get("jvmFlags"));
    assertThat(advice.get("ranking").valueStream().map(each -> each.get("collector").asString()))
        .doesNotContain("parallel");
    assertThat(advice.get("confirm").toString())
        .contains(advice.get("jvmFlags").asString(), "Price Parallel");
    assertThat(
            advice.get("curve").valueStream().map(each -> each.get("heapBytes").asLong()).toList())
        .hasSizeGreaterThan(3)
        .isSorted();

    JsonNode replay =
        api.succeed(
            "/v1/runs",
            "{'heap': {'jvmFlags': %s}, 'workload': {'type': 'recording', 'input': 't-shop.recording'}, 'calibration': {'input': 't-shop-%s.log.gz'}}"
                .formatted(advice.get("jvmFlags"), advice.at("/best/collector").asString()));
    assertThat(replay.at("/heap/size")).isEqualTo(advice.get("heapBytes"));
    assertThat(replay.at("/result/youngCollections").asLong())
        .isCloseTo(advice.at("/best/counts/youngCollections").asLong(), withinPercentage(15));
  }

  @Test
  void withoutALogNoFlagsAreOffered() {
    JsonNode advice = api.succeed("/v1/tunings", request("")).get("result");
    assertThat(advice.get("verdict").asString()).isEqualTo("undecided");
    assertThat(advice.get("jvmFlags").isNull()).isTrue();
    assertThat(advice.at("/confirm/0/command").asString()).contains("-Xlog:gc*");
  }

  @Test
  void norAreAnyFromAReplayThatTheLogContradicts(@TempDir Path folder) throws Exception {
    String flags = "-XX:+UseSerialGC -Xms96m -Xmx96m";
    api.put(
            "/v1/inputs/t-other.log",
            new LoggedJvm(folder).run(flags + " -Xlog:gc*", "steady").getBytes(UTF_8))
        .expect(201);
    JsonNode advice =
        api.succeed(
                "/v1/tunings",
                request(", 'logs': ['t-other.log'], 'jvmFlags': '%s'".formatted(flags)))
            .get("result");
    assertThat(advice.get("verdict").asString()).isEqualTo("undecided");
    assertThat(advice.get("summary").asString()).contains("t-other.log");
    api.delete("/v1/inputs/t-other.log").expect(204);
  }

  @Test
  void aTuningHoldsItsLogsUntilItIsCancelled() {
    String tuning = api.submit("/v1/tunings", request(", 'logs': ['t-shop-g1.log.gz']"));
    assertThat(api.delete("/v1/inputs/t-shop-g1.log.gz").problem(409))
        .contains(tuning.substring(tuning.lastIndexOf('/') + 1));
    api.cancel(tuning);
    api.ended(tuning, "cancelled");
    assertThat(api.items("/v1/tunings?status=cancelled")).isNotEmpty();
    api.delete(tuning).expect(204);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                                                | recording
          {'recording': 't-shop-g1.log.gz'}                                 | not a recording
          {'recording': 't-shop.recording', 'logs': ['t-shop.recording']}   | not a GC log
          {'recording': 't-shop.recording', 'goal': 'speed'}                | latency
          {'recording': 't-shop.recording', 'extraPausePercent': -1}        | from 0 to 100
          {'recording': 't-shop.recording', 'jvmFlags': '-XX:+UseZGC'}      | ZGC
          {'recording': 't-shop.recording', 'machine': {'processors': 0}}   | processors
          """)
  void aBadRequestIsRefusedWithItsCause(String request, String cause) {
    assertThat(api.unchecked().post("/v1/tunings", request).problem(400)).contains(cause);
  }
}
