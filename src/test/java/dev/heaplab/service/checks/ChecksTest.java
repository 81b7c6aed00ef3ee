package dev.heaplab.service.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChecksTest {
  private static final String STORE_BUFFERING =
      """
      {'model': 'tso', 'litmus': {'threads': [
        [{'op': 'store', 'location': 'x', 'value': 1, 'ordering': 'release'},
         {'op': 'load', 'location': 'y', 'register': 'a', 'ordering': 'acquire'}],
        [{'op': 'store', 'location': 'y', 'value': 1, 'ordering': 'release'},
         {'op': 'load', 'location': 'x', 'register': 'b', 'ordering': 'acquire'}]]}}\
      """;

  private final Api api = LocalService.shared().api();

  @Test
  void aLitmusProgramListsItsOutcomes() {
    String check = api.submit("/v1/checks", STORE_BUFFERING);
    JsonNode ended = api.ended(check, "succeeded");

    assertThat(ended.at("/result/outcomes"))
        .hasSize(4)
        .contains(Api.json("{'a': 0, 'b': 0, 'x': 1, 'y': 1}"));
    assertThat(api.items("/v1/checks")).contains(ended);
    api.get(check.replace("checks", "runs")).problem(404);
    api.cancel(check).problem(409);
    api.delete(check).expect(204);
  }

  @Test
  void aViolationComesAsJsonOrAsColumns() {
    String request = "{'barrier': 'cell_state', 'orderings': {'barrierFence': 'none'}}";
    Api.Reply text = api.with("Accept", "text/plain").post("/v1/checks?wait=60", request);
    JsonNode check =
        api.with("Accept", "application/json, text/plain, */*")
            .ended(text.header("Location"), "succeeded");

    assertThat(check.get("model").asString()).isEqualTo("rc11");
    assertThat(check.at("/result/verdict").asString()).isEqualTo("unsafe");
    assertThat(text.header("Content-Type")).startsWith("text/plain");
    assertThat(text.text()).contains("unsafe", check.at("/result/violation/threads/0").asString());
    assertThat(api.with("Accept", "text/plain").get(text.header("Location")).text())
        .isEqualTo(text.text());
  }

  @Test
  void theWeakestOrderingsAreAValidRequest() {
    JsonNode weakest =
        api.succeed("/v1/checks", "{'barrier': 'card', 'model': 'sc', 'minimize': true}")
            .at("/result/weakest");

    JsonNode again =
        api.succeed(
            "/v1/checks", Api.json("{'barrier': 'card', 'model': 'sc'}").set("orderings", weakest));

    assertThat(again.at("/result/verdict").asString()).isEqualTo("safe");
  }

  @Test
  void theQueryCountsBesideJsonToo() {
    JsonNode check = api.post("/v1/checks?wait=60&model=tso", "{'barrier': 'card'}").expect(200);
    assertThat(check.at("/result/model").asString()).isEqualTo("tso");
    assertThat(api.post("/v1/checks?model=tso", "{'barrier': 'card', 'model': 'sc'}").problem(400))
        .contains("\"tso\" in the query and \"sc\" in the body");
  }

  @Test
  void theScenariosAreDescribed() {
    assertThat(api.items("/v1/checks/scenarios?limit=3"))
        .hasSizeGreaterThan(3)
        .isEqualTo(api.items("/v1/checks/scenarios"));
  }

  @Test
  void aBadCheckIsRefusedAtOnce() {
    assertThat(api.post("/v1/checks", "{'barrier': 'card', 'model': 'arm'}").problem(400))
        .contains("model", "rc11");
    assertThat(api.post("/v1/checks", STORE_BUFFERING.replace("'register'", "'reg'")).problem(400))
        .contains("litmus.threads[0][1].reg");
  }
}
