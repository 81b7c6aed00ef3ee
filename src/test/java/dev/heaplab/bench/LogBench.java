package dev.heaplab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.input.gclog.LoggedJvm;
import dev.heaplab.service.Api;
import dev.heaplab.service.ServiceProcess;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uploads a real log, repeated to 500 MB, to a service with a Java heap of 96 MiB. */
class LogBench {
  private static final long BYTES = 500_000_000;

  @ParameterizedTest
  @ValueSource(
      strings = {"-XX:+UseG1GC -Xlog:gc*", "-XX:+UseSerialGC -Xlog:gc*", "-XX:+UseG1GC -Xlog:gc"})
  void upload(String flags, @TempDir Path folder) throws Exception {
    String log = new LoggedJvm(folder).run(flags + " -Xmx32m", "crowded");
    Path file = folder.resolve("large.log");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long bytes = 0; bytes < BYTES; bytes += log.length()) {
        out.write(log);
      }
    }
    try (ServiceProcess service =
            new ServiceProcess(List.of("-Xmx96m"), folder.resolve("data"), List.of());
        HttpClient http = HttpClient.newHttpClient()) {
      Api api = service.api();
      HttpRequest upload =
          HttpRequest.newBuilder(URI.create(api.url() + "/v1/inputs/large.log"))
              .version(HttpClient.Version.HTTP_1_1)
              .PUT(BodyPublishers.ofFile(file))
              .build();
      double[] seconds = new double[3];
      for (int i = 0; i < seconds.length; i++) {
        long start = System.nanoTime();
        assertThat(http.send(upload, BodyHandlers.discarding()).statusCode()).isEqualTo(201);
        seconds[i] = (System.nanoTime() - start) / 1e9;
        api.delete("/v1/inputs/large.log").expect(204);
      }
      Figures.row(
          "`%s` | %.0f MB/s", flags, BYTES / 1e6 / Figures.median(DoubleStream.of(seconds)));
    }
  }
}
