package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heaplab.service.api.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The Compose file as Compose reads it. Nothing is started. */
class ComposeIT {
  private static JsonNode services;

  @BeforeAll
  static void read() {
    ExternalProgram compose = ExternalProgram.named("docker-compose");
    assumeFalse(compose.run("version", "--short").startsWith("1."), "Compose 2 or later is needed");
    String model = compose.run("--file=docker/compose.yaml", "config", "--format=json");
    services = Json.read(model).get("services");
  }

  @Test
  void everyPortIsPublishedOnLoopback() {
    assertThat(services.findParents("published"))
        .hasSize(3)
        .allMatch(port -> port.path("host_ip").asString("").equals("127.0.0.1"));
  }

  @Test
  void everyMountedFileExists() {
    assertThat(services.findParents("source"))
        .filteredOn(volume -> volume.get("type").asString().equals("bind"))
        .map(volume -> Path.of(volume.get("source").asString()))
        .contains(Dashboard.DIRECTORY.toAbsolutePath())
        .allSatisfy(path -> assertThat(path).exists());
  }

  @Test
  void theWorkerSharesTheServersDatabase() {
    JsonNode worker = services.at("/worker/environment");

    assertThat(worker.get("HEAPLAB_ROLE").asString()).isEqualTo("worker");
    assertThat(worker.get("SPRING_DATASOURCE_URL"))
        .isNotNull()
        .isEqualTo(services.at("/server/environment/SPRING_DATASOURCE_URL"));
  }
}
