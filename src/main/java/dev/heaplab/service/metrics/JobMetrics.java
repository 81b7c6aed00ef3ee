package dev.heaplab.service.metrics;

import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.storage.Outages;
import dev.heaplab.settings.Spelling;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * The jobs in the database, counted once for each scrape. Only the server reports them, or a sum
 * over instances would count each job many times. During an outage the series are absent.
 */
@ServerOnly
@Component
final class JobMetrics {
  private final JobStore store;

  JobMetrics(JobStore store, PrometheusRegistry registry) {
    this.store = store;
    registry.register(this::collect);
  }

  private MetricSnapshots collect() {
    List<JobStore.Count> counts = new ArrayList<>();
    AtomicBoolean counted = new AtomicBoolean();
    Outages.skipDuring(
        () -> {
          counts.addAll(store.counts());
          counted.set(true);
        });
    return counted.get()
        ? MetricSnapshots.of(
            gauge(
                "heaplab_jobs",
                "Runs, sweeps, tunings and checks",
                counts,
                kind -> kind != JobKind.TRIAL),
            gauge(
                "heaplab_sweep_trials",
                "Repeats of sweep points, and replays of tunings",
                counts,
                kind -> kind == JobKind.TRIAL))
        : MetricSnapshots.of();
  }

  private static GaugeSnapshot gauge(
      String name, String help, List<JobStore.Count> counts, Predicate<JobKind> included) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
    for (JobStatus status : JobStatus.values()) {
      long jobs =
          counts.stream()
              .filter(count -> count.status() == status && included.test(count.kind()))
              .mapToLong(JobStore.Count::jobs)
              .sum();
      gauge.dataPoint(
          GaugeDataPointSnapshot.builder()
              .labels(Labels.of("status", Spelling.of(status)))
              .value((double) jobs)
              .build());
    }
    return gauge.build();
  }
}
