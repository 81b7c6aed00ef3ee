package dev.heaplab.service.jobs;

import static dev.heaplab.service.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
  private final Api api = LocalService.shared().api();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          /v1/runs   | {'heap': {'size': '8m'}, 'workload': {'type': 'QUEUE', 'steps': 10}}
          /v1/sweeps | {'heap': {'size': '8m'}, 'run': {'workload': {'type': 'queue', 'steps': 10}}}
          /v1/checks | {'barrier': 'card', 'model': 'sc'}
          """)
  void aLabelIsGivenChangedAndRemovedAndTheRequestStaysAsItWasSent(String route, String request) {
    String job = api.unchecked().submit(route, json(request).put("label", " <b>first</b> "));
    assertThat(api.ended(job, "succeeded").get("label").asString()).isEqualTo("<b>first</b>");

    assertThat(api.patch(job, "{'label': 'größer'}").expect(200).get("label").asString())
        .isEqualTo("größer");
    assertThat(api.patch(job, "{}").expect(200).get("label").asString()).isEqualTo("größer");
    assertThat(api.items(route)).anyMatch(item -> item.get("label").asString("").equals("größer"));
    assertThat(api.get(job + "/request").expect(200)).isEqualTo(json(request));

    assertThat(api.patch(job, "{'label': '" + "x".repeat(201) + "'}").problem(400))
        .contains("at most 200");
    assertThat(api.patch(job, "{'label': 'a\\nb'}").problem(400)).contains("one line");
    assertThat(api.patch(job, "{'seed': 2}").problem(400)).contains("seed");
    assertThat(api.patch(job, "{'label': null}").expect(200).get("label").isNull()).isTrue();

    api.delete(job).expect(204);
    api.patch(job, "{'label': 'gone'}").problem(404);
    api.get(job + "/request").problem(404);
  }
}
