package dev.heaplab.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.ValidationReport;
import dev.heaplab.service.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A client for tests. It holds every answer, and every accepted request, against openapi.yaml. */
public final class Api {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final OpenApiInteractionValidator CONTRACT =
      OpenApiInteractionValidator.createForSpecificationUrl(
              Path.of("openapi.yaml").toUri().toString())
          .withResolveCombinators(true)
          .build();

  /** A run that goes on until it is stopped. */
  public static final String ENDLESS =
      "{'workload': {'type': 'queue', 'capacity': 100, 'steps': 1000000000000}}";

  /** A short run with a few collections on a heap of 8 MiB. */
  public static final String SHORT =
      "{'workload': {'type': 'cache', 'slots': 2000, 'steps': 100000, 'payloadBytes': 64,"
          + " 'storeEvery': 3}}";

  private final String url;
  private final List<String> headers;
  private final boolean checked;

  public record Reply(int status, HttpHeaders headers, String text) {
    public JsonNode json() {
      return Json.read(text);
    }

    public String header(String name) {
      return headers.firstValue(name).orElse(null);
    }

    public JsonNode expect(int wanted) {
      assertThat(status).as(text).isEqualTo(wanted);
      return text.isEmpty() ? null : json();
    }

    /** The detail of a problem with this status. */
    public String problem(int wanted) {
      JsonNode problem = expect(wanted);
      assertThat(header("Content-Type")).startsWith("application/problem+json");
      assertThat(problem.get("status").asInt()).isEqualTo(wanted);
      return problem.get("detail").asString();
    }
  }

  public Api(int port) {
    this("http://127.0.0.1:" + port, List.of(), true);
  }

  private Api(String url, List<String> headers, boolean checked) {
    this.url = url;
    this.headers = headers;
    this.checked = checked;
  }

  public String url() {
    return url;
  }

  public Api with(String header, String value) {
    return new Api(
        url, Stream.concat(headers.stream(), Stream.of(header, value)).toList(), checked);
  }

  /** For requests that are outside the contract on purpose. */
  public Api unchecked() {
    return new Api(url, headers, false);
  }

  /** Reads JSON that is written with single quotes. */
  public static ObjectNode json(String text) {
    return (ObjectNode) Json.read(text.replace('\'', '"'));
  }

  public Reply get(String path) {
    return send("GET", path, null, null);
  }

  /** The body is JSON, in which single quotes stand for double ones. */
  public Reply post(String path, Object body) {
    String text = body instanceof String quoted ? quoted.replace('\'', '"') : body.toString();
    return send("POST", path, "application/json", text.getBytes(StandardCharsets.UTF_8));
  }

  public Reply patch(String path, String body) {
    return send(
        "PATCH",
        path,
        "application/json",
        body.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }

  public Reply put(String path, byte[] file) {
    return send("PUT", path, "application/octet-stream", file);
  }

  public Reply delete(String path) {
    return send("DELETE", path, null, null);
  }

  public Reply cancel(String job) {
    return send("POST", job + "/cancel", null, null);
  }

  /** Creates a heap and gives its path. */
  public String heap(String request) {
    return "/v1/heaps/" + post("/v1/heaps", request).expect(201).get("name").asString();
  }

  /** Submits a job and gives its path. */
  public String submit(String path, Object request) {
    Reply reply = post(path, request);
    assertThat(reply.status()).as(reply.text()).isIn(200, 202);
    return reply.header("Location");
  }

  /** Waits for a job to end with this status. */
  public JsonNode ended(String job, String status) {
    JsonNode found = get(job + "?wait=60").expect(200);
    assertThat(found.get("status").asString()).as("%s", found).isEqualTo(status);
    return found;
  }

  /** For a job of many runs, which on a busy machine may outlast one wait. */
  public JsonNode succeededAtLength(String job) {
    await()
        .atMost(Duration.ofMinutes(10))
        .until(() -> !get(job + "?wait=60").json().get("endedAt").isNull());
    return ended(job, "succeeded");
  }

  public JsonNode succeed(String path, Object request) {
    return ended(submit(path, request), "succeeded");
  }

  public String status(String job) {
    return get(job).expect(200).get("status").asString();
  }

  public void awaitStatus(String job, String status) {
    eventually(() -> status(job).equals(status));
  }

  public static void eventually(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(30))
        .atMost(Duration.ofSeconds(90))
        .until(condition);
  }

  /** Every item of a list, page after page. */
  public List<JsonNode> items(String path) {
    List<JsonNode> items = new ArrayList<>();
    for (String query = ""; query != null; ) {
      JsonNode page = get(path + query).expect(200);
      page.get("items").forEach(items::add);
      query =
          page.hasNonNull("next")
              ? (path.contains("?") ? "&" : "?") + "after=" + page.get("next").asString()
              : null;
    }
    return items;
  }

  /** The values of the series with this name that have every one of these labels. */
  public List<Double> series(String name, String... labels) {
    return get("/actuator/prometheus")
        .text()
        .lines()
        .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
        .filter(
            line ->
                Arrays.stream(labels).allMatch(label -> line.contains(label.replace('\'', '"'))))
        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .toList();
  }

  public double metric(String name, String... labels) {
    return series(name, labels).stream().mapToDouble(Double::doubleValue).sum();
  }

  public Reply send(String method, String path, String contentType, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofSeconds(100))
            .method(
                method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body));
    if (!headers.isEmpty()) {
      request.headers(headers.toArray(String[]::new));
    }
    if (contentType != null) {
      request.header("Content-Type", contentType);
    }
    try {
      HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
      Reply reply = new Reply(response.statusCode(), response.headers(), response.body());
      // A list may hold another test's job on the collector that openapi.yaml cannot know.
      if (checked && path.startsWith("/v1/") && !reply.text().contains("\"semispace\":{")) {
        requireContract(request.build(), body, reply);
      }
      return reply;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static void requireContract(HttpRequest sent, byte[] body, Reply reply) {
    String path = sent.uri().getRawPath();
    SimpleRequest.Builder request = new SimpleRequest.Builder(sent.method(), path).withBody(body);
    sent.headers().map().forEach(request::withHeader);
    UriComponentsBuilder.fromUri(sent.uri())
        .build()
        .getQueryParams()
        .forEach(request::withQueryParam);
    SimpleResponse.Builder response =
        SimpleResponse.Builder.status(reply.status()).withBody(reply.text());
    reply.headers().map().forEach(response::withHeader);
    ValidationReport report =
        reply.status() < 300
            ? CONTRACT.validate(request.build(), response.build())
            : CONTRACT.validateResponse(path, request.build().getMethod(), response.build());
    assertThat(report.getMessages())
        .as("%s %s against openapi.yaml", sent.method(), path)
        .isEmpty();
  }
}
