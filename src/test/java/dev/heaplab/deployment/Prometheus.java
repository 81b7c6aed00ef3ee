package dev.heaplab.deployment;

import dev.heaplab.service.Api;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A real Prometheus on loopback, which labels its targets as Compose and the chart do. */
final class Prometheus implements AutoCloseable {
  private final ExternalProgram.Server server;
  private final Api api;

  /** Takes the port of each component, and returns once all have been scraped. */
  Prometheus(ExternalProgram program, Path home, Map<String, Integer> ports) throws IOException {
    StringBuilder config =
        new StringBuilder(
            """
            global: {scrape_interval: 1s}
            scrape_configs:
              - job_name: heaplab
                metrics_path: /actuator/prometheus
                static_configs:
            """);
    ports.forEach(
        (component, port) ->
            config.append(
                "      - {targets: ['127.0.0.1:%d'], labels: {component: %s, installation: test}}\n"
                    .formatted(port, component)));
    String address = ExternalProgram.freeAddress();
    api = new Api(Integer.parseInt(address.split(":")[1]));
    server =
        program.start(
            "--config.file=" + Files.writeString(home.resolve("prometheus.yaml"), config),
            "--storage.tsdb.path=" + home.resolve("data"),
            "--web.listen-address=" + address);
    try {
      server.await(() -> Files.readString(server.log()).contains("ready to receive web requests"));
      server.await(() -> query("up == 1").size() == ports.size());
    } catch (Throwable failure) {
      server.close();
      throw failure;
    }
  }

  /** The value now of each series, leaving out those that are NaN or infinite. */
  List<Double> query(String expression) {
    return data("/api/v1/query?query=", expression)
        .get("result")
        .valueStream()
        .map(series -> series.at("/value/1").asString())
        .filter(value -> !value.equals("NaN") && !value.endsWith("Inf"))
        .map(Double::valueOf)
        .toList();
  }

  List<String> labelValues(String selector, String label) {
    return data("/api/v1/label/" + label + "/values?match%5B%5D=", selector)
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }

  private JsonNode data(String path, String argument) {
    return api.get(path + URLEncoder.encode(argument, StandardCharsets.UTF_8))
        .expect(200)
        .get("data");
  }

  @Override
  public void close() {
    server.close();
  }
}
