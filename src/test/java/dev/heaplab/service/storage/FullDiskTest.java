package dev.heaplab.service.storage;

import static dev.heaplab.service.Scripts.run;
import static dev.heaplab.service.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FullDiskTest {
  /** SQLite fails at its limit of pages just as it does on a full disk. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "heaplab.disk-budget=1m",
        "spring.datasource.hikari.data-source-properties.max_page_count=300"
      })
  void writesAreRefusedUntilSomethingIsDeleted(String limit) throws IOException {
    try (LocalService service = new LocalService(limit)) {
      Api api = service.api().unchecked();
      JsonNode error =
          api.ended(api.submit("/v1/runs", run("1m", script(200, 200))), "failed").get("error");
      assertThat(error.get("kind").asString()).isEqualTo("budget_spent");

      String large = run("1m", script(9000, 0));
      String first = api.submit("/v1/runs", large);
      api.ended(first, "succeeded");
      assertThat(api.post("/v1/runs", large).problem(507)).contains("delete inputs or ended jobs");
      api.delete(first).expect(204);
      api.succeed("/v1/runs", large);
    }
  }
}
