package dev.heaplab.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Capability;
import dev.heaplab.service.Api;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import tools.jackson.databind.JsonNode;

/** The project's Dockerfile, built and then run as confined as Compose and the chart run it. */
@Tag("slow")
class ImageIT {
  private static final int PORT = 8080;
  private static final long MEMORY_LIMIT_BYTES = 1L << 30;

  private static String image;
  private static Service service;
  private static Api api;

  private static final class Service extends GenericContainer<Service> {
    Service() {
      super(ImageIT.image);
      Containers.onLoopback(this, PORT)
          .withTmpFs(Map.of("/tmp", "exec"))
          .withCreateContainerCmdModifier(
              create ->
                  create
                      .getHostConfig()
                      .withMemory(MEMORY_LIMIT_BYTES)
                      .withReadonlyRootfs(true)
                      .withCapDrop(Capability.ALL)
                      .withSecurityOpts(List.of("no-new-privileges")));
    }
  }

  @BeforeAll
  static void buildAndStart() {
    Containers.assumeEngine();
    ImageFromDockerfile build =
        new ImageFromDockerfile().withFileFromPath("Dockerfile", Path.of("docker/Dockerfile"));
    for (String file : List.of("docker/healthcheck.sh", "target/heaplab.jar")) {
      build.withFileFromPath(file, Path.of(file));
    }
    Optional.ofNullable(System.getenv("HEAPLAB_TEST_BASE_IMAGE"))
        .ifPresent(base -> build.withBuildArg("BASE_IMAGE", base));
    image = build.get();

    service =
        new Service()
            .withEnv("HEAPLAB_API_TOKEN", "secret")
            .withEnv("JDK_JAVA_OPTIONS", "-XX:+PrintFlagsFinal")
            .waitingFor(
                Wait.forHttp("/actuator/health/readiness")
                    .withStartupTimeout(Containers.STARTUP_TIMEOUT));
    service.start();
    api = new Api(service.getMappedPort(PORT)).with("Authorization", "Bearer secret");
  }

  @AfterAll
  static void stop() {
    if (service != null) {
      service.stop();
    }
  }

  @Test
  void aWorkloadRunsAndShowsInTheMetrics() {
    // Larger than the Java heap, which is a quarter of the limit.
    String heap = api.heap("{'name': 'boxed', 'size': '384m', 'youngSize': '2m'}");

    JsonNode result = api.succeed(heap + "/runs", Api.SHORT).get("result");

    assertThat(api.metric("heaplab_allocated_bytes_total", "heap='boxed'"))
        .isEqualTo(result.get("allocatedBytes").asDouble());
    assertThat(api.metric("heaplab_collections_total", "heap='boxed'", "kind='young'"))
        .isPositive()
        .isEqualTo(result.get("youngCollections").asDouble());
    new Api(service.getMappedPort(PORT)).get(heap).problem(401);
  }

  @Test
  void theBudgetFitsTheContainersLimit() {
    assertThat(api.metric("heaplab_offheap_budget_bytes"))
        .isBetween(MEMORY_LIMIT_BYTES * 0.45, MEMORY_LIMIT_BYTES * 0.5);
    api.post("/v1/heaps", "{'size': '1g'}").problem(507);
  }

  @Test
  void theJvmHasItsOptimisingCompilerAndNativeAccess() {
    assertThat(service.getLogs())
        .containsPattern("TieredStopAtLevel += 4")
        .doesNotContain("restricted method");
  }

  @Test
  void itIsNotRoot() throws Exception {
    assertThat(service.execInContainer("stat", "-c", "%u", "/proc/1").getStdout().strip())
        .isEqualTo("10001");
  }

  @Test
  void theHealthCheckPassesOnlyWhereTheServiceAnswers() throws Exception {
    String check = "/app/healthcheck.sh";

    assertThat(service.execInContainer("bash", check).getExitCode()).isZero();
    assertThat(service.execInContainer("env", "SERVER_PORT=1", "bash", check).getExitCode())
        .isOne();
  }

  @Test
  void itRefusesToStartWithoutAToken() {
    try (Service open =
        new Service()
            .withExposedPorts()
            .waitingFor(
                Wait.forLogMessage("(?s).*Set heaplab.api-token.*", 1)
                    .withStartupTimeout(Containers.STARTUP_TIMEOUT))) {
      open.start();
      Api.eventually(() -> !open.isRunning());

      assertThat(open.getCurrentContainerInfo().getState().getExitCodeLong()).isNotZero();
    }
  }
}
