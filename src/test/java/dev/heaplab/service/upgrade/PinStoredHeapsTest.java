package dev.heaplab.service.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.api.Json;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ScriptUtils;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts on databases that schema V5's release wrote, and compares with that release's answers. */
@Tag("slow")
class PinStoredHeapsTest {
  @TempDir Path folder;

  @Test
  void onSqlite() throws Exception {
    FileSystemUtils.copyRecursively(
        fixture("v5-inputs").getFilePath(), folder.resolve("data/inputs"));
    upgrade("sqlite", List.of("spring.datasource.url=jdbc:sqlite:" + folder.resolve("v5.db")));
  }

  @Test
  void onPostgres() throws Exception {
    try (Postgres database = Postgres.start()) {
      upgrade("postgresql", database.settings());
    }
  }

  @Test
  void nothingIsMigratedUnderAServerOfThatRelease() throws Exception {
    try (Postgres database = Postgres.start();
        Connection server =
            DriverManager.getConnection(Postgres.url(database.port()), "heaplab", "");
        Statement lock = server.createStatement()) {
      ScriptUtils.executeSqlScript(server, fixture("v5-postgresql.sql"));
      lock.execute("select pg_advisory_lock(hashtext('heaplab'), hashtext('public'))");

      assertThatThrownBy(
              () -> new LocalService(database.settings(), "heaplab.server-lock-wait=1s").close())
          .hasStackTraceContaining("another HeapLab server is using");
      assertThat(
              database
                  .sql()
                  .sql("select max(version) from flyway_schema_history")
                  .query(String.class)
                  .single())
          .isEqualTo("5");
    }
  }

  /** How that release's workers took tickets, deleted unknown ones, and started and ended jobs. */
  private static void itsWorkersAreShutOut(JdbcClient sql) {
    for (String statement :
        List.of(
            "update scheduled_tasks set picked = true where task_name = 'job'",
            "delete from scheduled_tasks where task_name = 'turn'",
            "update jobs set status = 'running', progress = 0 where id = ''")) {
      assertThatThrownBy(sql.sql(statement)::update)
          .rootCause()
          .hasMessageFindingMatch("no such (table|column)|does not exist");
    }
  }

  private void upgrade(String dialect, List<String> settings) throws Exception {
    String url = settings.getFirst().substring("spring.datasource.url=".length());
    try (Connection database = DriverManager.getConnection(url, "heaplab", "")) {
      ScriptUtils.executeSqlScript(database, fixture("v5-" + dialect + ".sql"));
    }
    try (LocalService service =
        new LocalService(folder.resolve("data"), settings.toArray(String[]::new))) {
      Api api = service.api();
      KeepStoredHeapsTest.heapsAreAsTheyWere(api, fixture("v5-heaps.jsonl"));
      assertThat(api.get("/v1/heaps/g1").json().get("disableExplicitGC").asBoolean()).isFalse();
      assertThat(api.get("/v1/heaps/g1").json().get("warnings").toString())
          .contains("read by an earlier release");
      jobsEndAsTheyWouldHave(api);
      itsWorkersAreShutOut(service.bean("jdbcClient", JdbcClient.class));
      JsonNode log = api.get("/v1/inputs/serial-4.log.gz").expect(200);
      assertThat(log.get("unknownFlags")).as("read again from the stored file").isNotEmpty();
      assertThat(
              service
                  .bean("jdbcClient", JdbcClient.class)
                  .sql("select name from job_inputs join inputs on id = input_id")
                  .query(String.class)
                  .list())
          .as("what the half-done sweep was made to hold")
          .containsExactlyInAnyOrder("serial-4.log.gz", "serial-6.log.gz");
    }
  }

  private void jobsEndAsTheyWouldHave(Api api) throws Exception {
    JsonNode before = Json.read(fixture("v5-results.json").getContentAsString(UTF_8));
    assertThat(counts(ended(api, "/v1/runs"))).containsExactlyElementsOf(before.get("runs"));
    Stream<JsonNode> points =
        ended(api, "/v1/sweeps")
            .flatMap(
                sweep ->
                    api.items("/v1/sweeps/" + sweep.get("id").asString() + "/points").stream());
    assertThat(counts(points)).containsExactlyElementsOf(before.get("sweeps"));
  }

  /** Oldest first. */
  private static Stream<JsonNode> ended(Api api, String route) {
    return api.items(route).reversed().stream()
        .map(job -> api.ended(route + "/" + job.get("id").asString(), "succeeded"));
  }

  private static List<JsonNode> counts(Stream<JsonNode> jobs) {
    return jobs.<JsonNode>map(
            job ->
                ((ObjectNode) job.get("result"))
                    .retain("youngCollections", "fullCollections", "promotedBytes"))
        .toList();
  }

  private ClassPathResource fixture(String name) {
    return new ClassPathResource(name, getClass());
  }
}
