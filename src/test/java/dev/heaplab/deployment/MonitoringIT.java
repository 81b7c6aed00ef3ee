package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.service.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The dashboards and alert rules, against a real Prometheus that scrapes a running service. */
@Tag("slow")
class MonitoringIT {
  private static final String RULES = "helm/heaplab/rules/alerts.yaml";
  private static final String HEAP = "{'size': '16m', 'youngSize': '1m', 'cardSize': 128}";

  /** Goes on storing young objects into a large old array until it is stopped. */
  private static final String RUN =
      "{'workload': {'type': 'cache', 'slots': 20000, 'steps': 2000000000, 'payloadBytes': 64,"
          + " 'storeEvery': 3}}";

  @TempDir Path home;

  @Test
  void everyQueryHasDataForANamedHeap() throws IOException {
    ExternalProgram program = ExternalProgram.named("prometheus");
    try (LocalService server = new LocalService("heaplab.api-token=secret", "heaplab.workers=2");
        Prometheus prometheus = new Prometheus(program, home, Map.of("server", server.port()))) {
      Api api = server.api().with("Authorization", "Bearer secret");
      api.post("/v1/heaps", Api.json(HEAP).put("name", "watched")).expect(201);
      api.submit("/v1/heaps/watched/runs", RUN);

      api.heap("{'name': 'regional', 'collector': 'g1', 'size': '64m'}");
      api.submit(
          "/v1/heaps/regional/runs", "{'workload': {'type': 'buffers', 'steps': 2000000000}}");

      awaitData(
          prometheus,
          false,
          Map.of("heap", "watched", "card_size", "128"),
          "Hops for each lookup A");
      awaitData(
          prometheus, true, Map.of("heap", "regional"), "Humongous waste A", "Eager reclaim A");

      List<String> alertedOn =
          Pattern.compile("heaplab_\\w+")
              .matcher(Files.readString(Path.of(RULES)))
              .results()
              .map(MatchResult::group)
              .toList();
      assertThat(prometheus.labelValues("{job='heaplab'}", "__name__")).containsAll(alertedOn);
    }
  }

  @Test
  void everyQueryHasDataWhileOnlyAWorkersSweepRuns() throws IOException {
    ExternalProgram program = ExternalProgram.named("prometheus");
    try (Postgres database = Postgres.start();
        LocalService server = instance(database, "heaplab.memory-budget=64m");
        LocalService worker = instance(database, "heaplab.role=worker");
        Prometheus prometheus =
            new Prometheus(
                program, home, Map.of("server", server.port(), "worker", worker.port()))) {
      // With its memory taken, the server leaves every point to the worker.
      server.api().heap("{'size': '58m'}");
      String vary = "{'heap.barrier': ['card', 'cell_state']}";
      server
          .api()
          .submit("/v1/sweeps", "{'heap': %s, 'run': %s, 'vary': %s}".formatted(HEAP, RUN, vary));

      awaitData(prometheus, false, Map.of("heap", "_ephemeral"), "Cards scanned A", "Re-greying A");

      assertThat(prometheus.labelValues("{heap='_ephemeral'}", "component"))
          .containsExactly("worker");
    }
  }

  @Test
  void promtoolAcceptsTheConfigurationAndTheAlertsFireWhenTheyShould() {
    ExternalProgram promtool = ExternalProgram.named("promtool");

    promtool.run("check", "config", "docker/prometheus.yaml");
    promtool.run("check", "rules", RULES);
    promtool.run("test", "rules", "src/test/resources/deployment/alerts-test.yaml");
  }

  private static LocalService instance(Postgres database, String setting) {
    return new LocalService(
        Stream.concat(database.settings().stream(), Stream.of("heaplab.workers=2", setting))
            .toArray(String[]::new));
  }

  /**
   * Waits until every query on the dashboard of regions, or on all others, has a value, and those
   * named have one above zero.
   */
  private static void awaitData(
      Prometheus prometheus, boolean ofRegions, Map<String, String> choices, String... positive)
      throws IOException {
    List<Dashboard> dashboards =
        Dashboard.all().stream()
            .filter(each -> each.model().get("uid").asString().endsWith("regions") == ofRegions)
            .toList();
    await()
        .pollInterval(Duration.ofSeconds(1))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () -> {
              Map<String, List<Double>> shown = new HashMap<>();
              dashboards.forEach(dashboard -> shown.putAll(dashboard.show(prometheus, choices)));
              assertThat(shown.keySet())
                  .filteredOn(query -> shown.get(query).isEmpty())
                  .as("queries without data")
                  .isEmpty();
              for (String query : positive) {
                assertThat(shown.get(query)).as(query).anyMatch(value -> value > 0);
              }
            });
  }
}
