package dev.heaplab.service.metrics;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.HeapMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.springframework.stereotype.Component;

/**
 * Shows each heap's last published snapshot to Prometheus. This is a collector on Micrometer's
 * Prometheus registry, because a Micrometer histogram must be told of every event, and the engine
 * keeps its own buckets so that a lookup or a pause costs no call.
 */
@Component
public final class HeapSeries {
  /** Not a DNS label, so no named heap can have it. */
  private static final String EPHEMERAL = "_ephemeral";

  private final Map<Simulation, Labels> live = new HashMap<>();
  private final Readings endedTotals = new Readings();
  private final Map<Labels, HeapMetrics> lastEnded = new HashMap<>();

  /** A heap's presence in the metrics. */
  public interface Watch extends AutoCloseable {
    @Override
    void close();
  }

  HeapSeries(PrometheusRegistry registry) {
    registry.register(this::collect);
  }

  /** The series go when the watch is closed. */
  public synchronized Watch watch(String name, Simulation simulation) {
    HeapConfig config = simulation.config();
    live.put(
        simulation,
        Labels.of(
            "heap",
            name,
            "card_size",
            "" + config.layout().cardSize(),
            "collector",
            config.plan().name()));
    return () -> forget(simulation);
  }

  /**
   * For a heap that may not live until the next scrape: its counts stay when the watch is closed.
   */
  public Watch watchEphemeral(Simulation simulation) {
    watch(EPHEMERAL, simulation);
    return () -> retire(simulation);
  }

  private synchronized Labels forget(Simulation simulation) {
    return Objects.requireNonNull(live.remove(simulation));
  }

  /** In one step, so that no scrape sees a counter fall. */
  private synchronized void retire(Simulation simulation) {
    Labels labels = forget(simulation);
    HeapMetrics last = simulation.metrics();
    endedTotals.addTotals(labels, last);
    lastEnded.put(labels, last);
  }

  private synchronized MetricSnapshots collect() {
    Readings readings = new Readings();
    readings.addAll(endedTotals);
    lastEnded.forEach(
        (labels, last) -> {
          if (!live.containsValue(labels)) {
            readings.addGauges(labels, last);
          }
        });
    live.forEach(
        (simulation, labels) -> {
          HeapMetrics now = simulation.metrics();
          readings.addGauges(labels, now);
          readings.addTotals(labels, now);
        });
    return readings.toSnapshots();
  }
}
