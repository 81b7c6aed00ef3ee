package dev.heaplab.service.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.util.AntPathMatcher;

/** Reads every answer to its end but keeps only its start, and fails on one that is not allowed. */
final class Client {
  private static final int KEPT_BYTES = 1024;

  /** A legal request may meet a conflict, a full queue, busy memory or a spent budget. */
  private static final List<Integer> ALLOWED = List.of(200, 201, 202, 204, 409, 429, 503, 507);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String url;
  private final Map<Integer, LongAdder> answers = new ConcurrentHashMap<>();
  private final Set<String> served = ConcurrentHashMap.newKeySet();

  Client(String url) {
    this.url = url;
  }

  Api.Reply get(String path, String... headers) {
    return send("GET", path, BodyPublishers.noBody(), headers);
  }

  Api.Reply delete(String path) {
    return send("DELETE", path, BodyPublishers.noBody());
  }

  /** Single quotes stand for double ones. */
  Api.Reply json(String method, String path, String body) {
    BodyPublisher text = BodyPublishers.ofString(body.replace('\'', '"'));
    return send(method, path, text, "Content-Type", "application/json");
  }

  Api.Reply send(String method, String path, BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofMinutes(5))
            .method(method, body);
    if (headers.length > 0) {
      request.headers(headers);
    }
    try {
      HttpResponse<InputStream> response = http.send(request.build(), BodyHandlers.ofInputStream());
      try (InputStream in = response.body()) {
        String start = new String(in.readNBytes(KEPT_BYTES), StandardCharsets.UTF_8);
        in.transferTo(OutputStream.nullOutputStream());
        int status = response.statusCode();
        assertThat(status).as("%s %s: %s", method, path, start).isIn(ALLOWED);
        answers.computeIfAbsent(status, _ -> new LongAdder()).increment();
        if (status < 300) {
          served.add(method + " " + response.uri().getPath());
        }
        return new Api.Reply(status, response.headers(), start);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(method + " " + path, failure);
    } catch (InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
  }

  Map<Integer, LongAdder> answers() {
    return new TreeMap<>(answers);
  }

  /** Whether a route such as {@code GET /v1/runs/{id}} has answered with success. */
  boolean wasServed(String route) {
    AntPathMatcher routes = new AntPathMatcher();
    return served.stream().anyMatch(request -> routes.match(route, request));
  }
}
