package dev.heaplab.bench;

import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.service.Api;
import dev.heaplab.service.LocalService;
import dev.heaplab.workload.programs.GcBench;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a second worker gains, and what being watched costs. */
class ServiceBench {
  private static final int WARM_UP_PAIRS = 40;
  private static final int PAIRS = 401;
  private static final String RUN = "{'workload': {'type': 'gcbench'}}";
  private static final String SWEEP =
      "{'run': {'workload': {'type': 'gcbench'}}, 'objective': {'minimize':"
          + " 'result.promotedBytes'}, 'vary': {'heap.cardSize': [128, 256, 512, 1024],"
          + " 'heap.youngSize': ['8m', '16m', '24m', '32m'], 'heap.survivorRatio': [4, 8]}}";

  @Test
  void workers() throws Exception {
    try (LocalService one = new LocalService("heaplab.workers=1");
        LocalService two = new LocalService("heaplab.workers=2")) {
      double[] millis = Figures.interleaved(3, 15, () -> sweep(one), () -> sweep(two));
      Figures.row(
          "sweep of 32 points | 1 worker: %.0f ms | 2 workers: %.0f ms | %.2f",
          millis[0], millis[1], millis[0] / millis[1]);
    }
  }

  private static double sweep(LocalService service) {
    return Figures.millis(() -> service.api().unchecked().succeed("/v1/sweeps", SWEEP));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void metricsAndProgress(boolean watched) throws Exception {
    try (LocalService service = new LocalService()) {
      Api api = service.api().unchecked();
      double[] percent =
          DoubleStream.generate(() -> 100 * (served(api, watched) / alone() - 1))
              .limit(WARM_UP_PAIRS + PAIRS)
              .skip(WARM_UP_PAIRS)
              .sorted()
              .toArray();
      // The ranks this far from the middle bound the true median with 95% confidence.
      int margin = (int) Math.sqrt(PAIRS);
      Figures.row(
          "%s | %+.1f%% | from %+.1f%% to %+.1f%%",
          watched ? "polled and scraped" : "awaited",
          percent[PAIRS / 2],
          percent[PAIRS / 2 - margin],
          percent[PAIRS / 2 + margin]);
    }
  }

  private static double alone() {
    try (Simulation heap = new Simulation(Heaps.of(Map.of()))) {
      return Heaps.attempt(heap, new GcBench(null, null, null, null, null), RunConfig.DEFAULTS)
          .timing()
          .wallMillis();
    }
  }

  private static double served(Api api, boolean watched) {
    String heap = api.heap("{}");
    JsonNode job =
        watched ? watch(api, api.submit(heap + "/runs", RUN)) : api.succeed(heap + "/runs", RUN);
    api.delete(heap);
    return job.at("/timing/wallMillis").asDouble();
  }

  private static JsonNode watch(Api api, String run) {
    JsonNode job;
    do {
      api.get("/actuator/prometheus");
      LockSupport.parkNanos(100_000_000);
      job = api.get(run).expect(200);
    } while (!job.hasNonNull("timing"));
    return job;
  }
}
