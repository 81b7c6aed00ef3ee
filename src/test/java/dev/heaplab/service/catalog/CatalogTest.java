package dev.heaplab.service.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The semispace collector exists only in the tests, so no source can have been written for it. */
class CatalogTest {
  private final Api api = LocalService.shared().api();

  private JsonNode described(String list, String name) {
    return api.items(list).stream()
        .filter(item -> item.get("name").asString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aNewPlanIsDescribedRunVerifiedLoggedMeteredAndSwept() {
    JsonNode plan = described("/v1/collectors", "semispace");
    assertThat(plan.get("settings").findValuesAsString("name")).contains("size", "poison");
    assertThat(plan.get("counters").findValuesAsString("path")).contains("semispace.copiedObjects");

    // The reference lists the fields of the released collectors only.
    Api free = api.unchecked();
    String heap =
        free.heap("{'name': 'halves', 'collector': 'Semispace', 'size': '4m', 'poison': true}");
    assertThat(free.get(heap).json().get("barrier").asString()).isEqualTo("none");
    String workload = "'workload': {'type': 'cache', 'slots': 1000, 'steps': 100000}";
    JsonNode run = free.succeed(heap + "/runs", "{'verify': true, " + workload + "}");
    long collections = run.at("/result/fullCollections").asLong();
    long copied = run.at("/result/semispace/copiedObjects").asLong();

    assertThat(run.at("/result/verifiedCollections").asLong())
        .isEqualTo(collections)
        .isGreaterThan(3);
    assertThat(copied).isGreaterThan(2000 * collections);
    assertThat(free.metric("heaplab_semispace_copied_objects_total", "heap=\"halves\""))
        .isEqualTo(copied);
    assertThat(free.get("/v1/runs/" + run.get("id").asString() + "/gc.log").text())
        .contains("Using Semispace", "GC(0) Pause Flip");
    assertThat(free.get(heap + "/stats").json().at("/reachable/count").asInt()).isEqualTo(2001);
    assertThat(free.get(heap + "/map").json().get("bins").findValue("NewWhite").asLong())
        .isPositive();
    free.delete(heap).expect(204);

    JsonNode sweep =
        free.succeed(
            "/v1/sweeps",
            "{'heap': {'collector': 'semispace'}, 'vary': {'heap.size': ['2m', '8m']}, 'run': {"
                + workload
                + "}, 'objective': {'minimize': 'result.semispace.copiedObjects'}}");
    assertThat(sweep.at("/result/rankings/0/best/heap.size").asString()).isEqualTo("8m");
  }

  @Test
  void eachDescribedDefaultIsTheOneThatAHeapGets() {
    for (JsonNode plan : api.items("/v1/collectors")) {
      String heap = api.unchecked().heap("{'collector': '" + plan.get("name").asString() + "'}");
      JsonNode echo = api.unchecked().get(heap).json();
      api.delete(heap);
      for (JsonNode setting : plan.get("settings")) {
        JsonNode described = setting.get("defaultValue");
        assertThat(
                described.isNull()
                    ? setting.get("derivation").isString()
                    : described.equals(echo.get(setting.get("name").asString())))
            .as("%s", setting)
            .isTrue();
      }
      for (JsonNode site : plan.get("sites")) {
        assertThat(echo.get("orderings").get(site.get("name").asString()))
            .isEqualTo(site.get("defaultValue"));
      }
    }
  }

  @Test
  void orderingsComeWithTheirLlvmCodesAndKeywords() {
    JsonNode store = described("/v1/collectors", "concurrent").at("/sites/0/orderings");
    assertThat(store.findValuesAsString("ir"))
        .containsExactly("", "unordered", "monotonic", "release", "seq_cst");
    assertThat(store.findValuesAsString("code")).containsExactly("0", "1", "2", "4", "6");
  }

  @Test
  void aWorkloadsFieldsAreReadOffItsRecord() {
    JsonNode fields = described("/v1/workloads", "heap_dump").get("fields");
    assertThat(fields.findValuesAsString("name"))
        .containsExactly(
            "input", "churn", "churn.allocateBytes", "churn.storesPerMiB", "churn.locality");
    assertThat(fields.findValuesAsString("type"))
        .containsExactly("input", "optional", "size", "number", "number");
    assertThat(fields.at("/0/choices/0").asString()).isEqualTo("heap_dump");
  }
}
