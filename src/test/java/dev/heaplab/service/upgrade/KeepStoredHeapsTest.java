package dev.heaplab.service.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.api.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ScriptUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts on databases that schema V1's release wrote, and compares with that release's answers. */
class KeepStoredHeapsTest {
  @Test
  void onSqlite(@TempDir Path folder) throws Exception {
    upgrade("sqlite", List.of("spring.datasource.url=jdbc:sqlite:" + folder.resolve("v1.db")));
  }

  @Test
  void onPostgres() throws Exception {
    try (Postgres database = Postgres.start()) {
      upgrade("postgresql", database.settings());
    }
  }

  private void upgrade(String dialect, List<String> settings) throws Exception {
    String url = settings.getFirst().substring("spring.datasource.url=".length());
    try (Connection database = DriverManager.getConnection(url, "heaplab", "")) {
      ScriptUtils.executeSqlScript(database, fixture("v1-" + dialect + ".sql"));
      ScriptUtils.executeSqlScript(
          database, new EncodedResource(fixture("v1-long-run.sql"), StandardCharsets.UTF_8));
      try (LocalService service = new LocalService(settings.toArray(String[]::new))) {
        heapsAreAsTheyWere(service.api(), fixture("v1-heaps.jsonl"));
        aLongRunIsWhole(service.api());
        jobsFinish(service.api());
      }
      List<JsonNode> definitions =
          JdbcClient.create(new SingleConnectionDataSource(database, true))
              .sql("select definition from jobs where definition like '%UseG1GC%'")
              .query((row, _) -> Json.read(row.getString(1)))
              .list();
      assertThat(definitions)
          .map(job -> job.at("/heap/collector").asString())
          .containsExactly("generational", "generational", "generational");
    }
  }

  static void heapsAreAsTheyWere(Api api, ClassPathResource before) throws Exception {
    List<String> answers = before.getContentAsString(StandardCharsets.UTF_8).lines().toList();
    assertThat(api.items("/v1/heaps")).hasSameSizeAs(answers);
    for (String answer : answers) {
      ObjectNode then = (ObjectNode) Json.read(answer);
      then.remove(List.of("warnings", "createdAt", "resetAt", "offHeapBytes"));
      if (then.get("collector").asString().equals("concurrent")) {
        then.remove(
            List.of(
                "survivorRatio",
                "maxTenuringThreshold",
                "targetSurvivorRatio",
                "deadRatio",
                "baseline"));
      }
      ObjectNode now = (ObjectNode) api.get("/v1/heaps/" + then.get("name").asString()).expect(200);
      assertThat(now.get("initialSize")).isEqualTo(then.get("size"));
      now.withObjectProperty("orderings").retain(then.get("orderings").propertyNames());
      assertThat(now.retain(then.propertyNames())).isEqualTo(then);
    }
  }

  private void aLongRunIsWhole(Api api) throws Exception {
    ObjectNode before =
        (ObjectNode)
            Json.read(fixture("v1-long-run.json").getContentAsString(StandardCharsets.UTF_8));
    String run = "/v1/runs/" + before.get("id").asString();
    assertThat(api.get(run).expect(200)).isEqualTo(before.putNull("label"));
    assertThat(api.get(run + "/request").expect(200).at("/workload/ops/44/id"))
        .isEqualTo(before.at("/workload/ops/44/id"));
    api.delete(run).expect(204);
  }

  private static void jobsFinish(Api api) {
    List<JsonNode> runs = api.items("/v1/runs");
    assertThat(runs).hasSize(2);
    runs.forEach(run -> api.ended("/v1/runs/" + run.get("id").asString(), "succeeded"));
    List<JsonNode> sweeps = api.items("/v1/sweeps");
    assertThat(sweeps).hasSize(2);
    for (JsonNode sweep : sweeps) {
      JsonNode ended = api.ended("/v1/sweeps/" + sweep.get("id").asString(), "succeeded");
      assertThat(ended.at("/result/succeeded").asInt()).isEqualTo(2);
    }
  }

  private ClassPathResource fixture(String name) {
    return new ClassPathResource(name, getClass());
  }
}
