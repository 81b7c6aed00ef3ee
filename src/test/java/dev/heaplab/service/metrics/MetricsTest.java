package dev.heaplab.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class MetricsTest {
  private final Api api = LocalService.shared().api();

  @Test
  void aHeapsSeriesAgreeWithItsResultAndGoWithIt() {
    String heap = api.heap("{'name': 'metered', 'size': '8m', 'youngSize': '1m', 'cardSize': 128}");
    JsonNode result = api.succeed(heap + "/runs", Api.SHORT).get("result");
    String[] labels = {"heap='metered'", "card_size='128'", "collector='generational'"};

    Map.of(
            "heaplab_allocated_bytes_total", result.at("/allocatedBytes"),
            "heaplab_cards_dirtied_total", result.at("/cards/dirtied"),
            "heaplab_cards_scanned_total", result.at("/cards/scanned"),
            "heaplab_bot_lookups_total", result.at("/bot/lookups"),
            "heaplab_bot_hops_count", result.at("/bot/lookups"),
            "heaplab_pause_seconds_count", result.at("/youngCollections"),
            "heaplab_collections_total", result.at("/youngCollections"),
            "heaplab_cells", api.get(heap + "/stats").json().at("/objects/count"),
            "heaplab_bot_entries", api.get(heap + "/bot").json().at("/usedCards"))
        .forEach(
            (name, count) ->
                assertThat(api.metric(name, labels))
                    .as(name)
                    .isPositive()
                    .isEqualTo(count.asDouble()));

    assertThat(api.series("heaplab_bot_hops_sum", labels))
        .containsExactly(result.at("/bot/hops").asDouble());

    api.delete(heap).expect(204);
    assertThat(api.get("/actuator/prometheus").text()).doesNotContain("metered");
  }

  @Test
  void seriesAreLiveDuringARun() {
    String heap = api.heap("{'name': 'live', 'size': '8m'}");
    api.awaitStatus(api.submit(heap + "/runs", Api.ENDLESS), "running");
    double before = api.metric("heaplab_allocated_bytes_total", "heap='live'");

    Api.eventually(() -> api.metric("heaplab_allocated_bytes_total", "heap='live'") > before);

    assertThat(api.metric("heaplab_workers_busy")).isEqualTo(1);
    assertThat(api.metric("heaplab_jobs", "status='running'")).isEqualTo(1);
    assertThat(api.metric("heaplab_queue_wait_seconds_count")).isPositive();
    api.delete(heap).expect(204);
  }

  @Test
  void oneOffRunsAddToLastingSeries() {
    String[] labels = {"heap='_ephemeral'", "card_size='64'"};
    double before = api.metric("heaplab_allocated_bytes_total", labels);
    ObjectNode request =
        Api.json(Api.SHORT).set("heap", Api.json("{'size': '8m', 'cardSize': 64}"));

    long bytes = api.succeed("/v1/runs", request).at("/result/allocatedBytes").asLong();
    double cells = api.metric("heaplab_cells", labels);
    api.succeed("/v1/runs", request);

    assertThat(api.metric("heaplab_allocated_bytes_total", labels)).isEqualTo(before + 2 * bytes);
    assertThat(api.metric("heaplab_cells", labels)).isPositive().isEqualTo(cells);
  }
}
