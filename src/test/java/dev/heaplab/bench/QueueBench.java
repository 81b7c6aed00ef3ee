package dev.heaplab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.service.Postgres;
import dev.heaplab.service.Scripts;
import dev.heaplab.service.ServiceProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How many trivial points a second the queue gets through, from a sweep's submission to its end.
 * Every instance is a JVM of its own, with two workers.
 */
class QueueBench {
  private static final int POINTS = Integer.getInteger("points", 5000);
  private static final int WARM_UPS = Integer.getInteger("warmUps", 3);
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final String SWEEP =
      "{'heap': {'size': '1m'}, 'run': {'workload': {'type': 'queue', 'capacity': 4, 'steps': 10}},"
          + " 'vary': {"
          + Scripts.seeds(POINTS)
          + "}}";

  @TempDir Path data;

  @Test
  void sqlite() throws IOException {
    measure("SQLite", List.of(), 0);
  }

  @Test
  void postgresWithOneWorker() throws IOException {
    postgres(1);
  }

  @Test
  void postgresWithThreeWorkers() throws IOException {
    postgres(3);
  }

  private void postgres(int workers) throws IOException {
    try (Postgres database = Postgres.start()) {
      measure("PostgreSQL", database.settings(), workers);
    }
  }

  private void measure(String database, List<String> settings, int workers) throws IOException {
    List<ServiceProcess> instances = new ArrayList<>();
    try {
      for (int i = 0; i <= workers; i++) {
        List<String> own = new ArrayList<>(settings);
        own.addAll(List.of("heaplab.workers=2", "heaplab.role=" + (i == 0 ? "server" : "worker")));
        instances.add(new ServiceProcess(List.of("-Xmx1g"), data.resolve("instance-" + i), own));
        instances.getLast().api();
      }
      Api api = instances.getFirst().api().unchecked();
      double[] rates =
          DoubleStream.generate(() -> pointsPerSecond(api)).limit(WARM_UPS + ROUNDS).toArray();
      Figures.row(
          "%s | server and %d workers | first sweep: %.0f | warm: %.0f points a second",
          database, workers, rates[0], Figures.median(DoubleStream.of(rates).skip(WARM_UPS)));
    } finally {
      instances.forEach(ServiceProcess::close);
    }
  }

  private static double pointsPerSecond(Api api) {
    long startNanos = System.nanoTime();
    String sweep = api.submit("/v1/sweeps", SWEEP);
    Api.eventually(() -> api.get(sweep + "?wait=60").json().hasNonNull("endedAt"));
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    assertThat(api.ended(sweep, "succeeded").at("/result/succeeded").asInt()).isEqualTo(POINTS);
    return POINTS / seconds;
  }
}
