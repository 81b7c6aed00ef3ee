package dev.heaplab.service.tunings;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.check.Step;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.Trial;
import dev.heaplab.service.jobs.pool.Demand;
import dev.heaplab.service.jobs.queue.TrialHandler;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.metrics.HeapSeries;
import dev.heaplab.tuning.search.Advice;
import dev.heaplab.tuning.search.Bench;
import dev.heaplab.tuning.search.Outcome;
import dev.heaplab.tuning.search.Pending;
import dev.heaplab.tuning.search.Probe;
import dev.heaplab.tuning.search.ReplayException;
import dev.heaplab.tuning.search.Study;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Runs a tuning's replays, and asks its search what follows them. */
@Component
final class TuningRounds implements TrialHandler {
  private static final int MAX_TRIALS = 99_999;

  private record Timing(long wallMillis) {}

  private final Studies studies;
  private final JobStore store;
  private final Documents documents;
  private final HeapSeries series;
  private final Duration timeLimit;

  TuningRounds(
      Studies studies, JobStore store, Documents documents, HeapSeries series, Settings settings) {
    this.studies = studies;
    this.store = store;
    this.documents = documents;
    this.series = series;
    timeLimit = Duration.ofSeconds(settings.limits().runSeconds());
  }

  @Override
  public JobKind kind() {
    return JobKind.TUNING;
  }

  private Study study(Supplier<ObjectNode> definition) {
    return studies.read(Binding.bind(definition.get(), TuningRequest.class), () -> false).study();
  }

  private Probe probeOf(Job trial) {
    return Json.restore(documents.open(trial, Part.DEFINITION), Probe.class);
  }

  @Override
  public Work prepare(Trial trial, Supplier<ObjectNode> definition) {
    Study study = study(definition);
    Probe probe = Json.restore(trial.definition().get(), Probe.class);
    HeapConfig heap = study.heap(probe.flags());
    return new Work(
        new Demand(1, heap.offHeapBytes()),
        timeLimit,
        attempt -> {
          Bench bench = new Bench(study);
          try (Simulation simulation = Simulation.untimed(heap, attempt.lender());
              HeapSeries.Watch _ = series.watchEphemeral(simulation)) {
            Bench.Trace trace =
                bench.replay(
                    probe,
                    simulation,
                    control -> {
                      attempt.onStop(control::cancel);
                      attempt.progressFrom(control::progress);
                    });
            return new JobOutcome(
                JobStatus.SUCCEEDED, bench.price(probe, trace), null, null, List.of());
          } catch (ReplayException failure) {
            return JobOutcome.failed(failure.kind(), String.valueOf(failure.getMessage()));
          }
        });
  }

  @Override
  public Step afterTrials(Job tuning, Supplier<ObjectNode> definition) {
    if (tuning.cancelRequested()) {
      return new Step.End(JobOutcome.cancelled());
    }
    List<Job> trials = store.between(trialId(tuning.id(), 0), trialId(tuning.id(), MAX_TRIALS));
    Map<Probe, Outcome> known = new HashMap<>();
    for (Job trial : trials) {
      if (trial.status() != JobStatus.SUCCEEDED) {
        // Advice from the rest might pass over the best setting, or a cliff.
        return new Step.End(new JobOutcome(JobStatus.FAILED, null, null, trial.error(), List.of()));
      }
      known.put(probeOf(trial), Json.restore(documents.open(trial, Part.RESULT), Outcome.class));
    }
    Study study = study(definition);
    try {
      Advice advice = Advice.of(study, known);
      Timing timing =
          new Timing(
              Duration.between(
                      requireNonNullElse(tuning.startedAt(), tuning.createdAt()), Instant.now())
                  .toMillis());
      return new Step.End(new JobOutcome(JobStatus.SUCCEEDED, advice, timing, null, List.of()));
    } catch (Pending pending) {
      return new Step.More(trials(tuning.id(), trials.size(), pending.probes()));
    }
  }

  private static SequencedMap<String, NewJob> trials(
      String tuningId, int first, List<Probe> probes) {
    SequencedMap<String, NewJob> trials = new LinkedHashMap<>();
    probes.forEach(
        probe ->
            trials.put(
                trialId(tuningId, first + trials.size()),
                NewJob.trial(Json.fields(probe), List.of())));
    return trials;
  }

  private static String trialId(String tuningId, int number) {
    return String.format(Locale.ROOT, "%s%05d", tuningId, number);
  }
}
