package dev.heaplab.deployment;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;

/** The container engine that the environment names. No test goes looking for another. */
final class Containers {
  static final Duration STARTUP_TIMEOUT = Duration.ofMinutes(2);

  private Containers() {}

  /** Skips the calling test if there is no engine. */
  static void assumeEngine() {
    String host = System.getenv().getOrDefault("DOCKER_HOST", "");
    assumeTrue(
        host.startsWith("unix://") && Files.exists(Path.of(host.substring("unix://".length()))),
        "no container engine; set DOCKER_HOST to the unix:// socket of Docker or Podman");
    // Otherwise Testcontainers may guess a bridge's gateway, and poll another machine.
    assumeTrue(
        "127.0.0.1".equals(System.getenv("TESTCONTAINERS_HOST_OVERRIDE")),
        "container tests need TESTCONTAINERS_HOST_OVERRIDE=127.0.0.1");
  }

  /** Publishes the container's port on loopback alone. */
  static <C extends GenericContainer<C>> C onLoopback(C container, int port) {
    return container
        .withNetworkMode(System.getenv("HEAPLAB_TEST_NETWORK_MODE"))
        .withExposedPorts(port)
        .withStartupTimeout(STARTUP_TIMEOUT)
        .withCreateContainerCmdModifier(
            create ->
                create
                    .getHostConfig()
                    .withPortBindings(
                        new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(port))));
  }
}
