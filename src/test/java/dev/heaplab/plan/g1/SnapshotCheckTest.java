package dev.heaplab.plan.g1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.LocalService;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SnapshotCheckTest {
  @ParameterizedTest
  @CsvSource({"sc", "tso", "rc11", "aarch64"})
  void theDefaultsAreSafe(String model) {
    assertThat(check(model, "").get("verdict").asString()).isEqualTo("safe");
  }

  /** JDK-8014555. */
  @ParameterizedTest
  @CsvSource({"tso, barrierFence", "tso, markerFence", "aarch64, barrierFence"})
  void withoutEitherFenceACardIsLost(String model, String site) {
    String orderings = "'" + site + "': 'none'";
    JsonNode violation = check(model, orderings).get("violation");

    assertThat(violation.get("scenario").asString()).isEqualTo("refinement");
    assertThat(violation.get("message").asString()).startsWith("Card 0 is lost");
    assertThat(check("sc", orderings).get("verdict").asString()).isEqualTo("safe");
  }

  private static JsonNode check(String model, String orderings) {
    return LocalService.shared()
        .api()
        .succeed(
            "/v1/checks",
            "{'barrier': 'snapshot', 'model': '%s', 'orderings': {%s}}".formatted(model, orderings))
        .get("result");
  }
}
