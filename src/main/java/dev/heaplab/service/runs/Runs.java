package dev.heaplab.service.runs;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormat;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.RunControl;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.result.RunError;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.inputs.Input;
import dev.heaplab.service.inputs.Inputs;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What all runs share: validation against the service's limits, and the call into the engine. */
@Service
final class Runs {
  private static final int DEFAULT_SECONDS = 600;
  private static final double LEAST_SECONDS = 0.001;

  private final Inputs inputs;
  private final WorkerPool pool;
  private final Settings.Limits limits;

  Runs(Inputs inputs, WorkerPool pool, Settings settings) {
    this.inputs = inputs;
    this.pool = pool;
    this.limits = settings.limits();
  }

  RunPlan plan(RunRequest request, HeapConfig heap) {
    WorkloadSpec workload = request.workload();
    if (workload == null) {
      throw Refusal.badField(
          "workload", "is missing, but must be an object such as {\"type\": \"gcbench\"}");
    }
    RunConfig config = request.config().on(heap);
    requireThreadsWithinLimit(config, heap);
    workload.validate(heap, config);
    Duration timeLimit = timeLimit(request.timeLimitSeconds());
    Input input = workload.neededInput().map(this::input).orElse(null);
    long loaderBytes = input == null ? 0 : workload.loaderBytes(input.description());
    CalibrationRequest logs = request.calibration();
    if (logs == null) {
      return new RunPlan(heap, workload, config, timeLimit, input, loaderBytes, List.of(), null);
    }
    List<Input> files = logs.logs(inputs);
    RunConfig priced = config.pricedBy(logs.resolve(files, heap));
    return new RunPlan(
        heap, workload, priced, timeLimit, input, loaderBytes, files, Json.fields(logs.complete()));
  }

  /** The JVM as the run's first log shows it, or else its recording. Only the latter has flags. */
  ObservedJvm observed(RunRequest request) {
    ObservedJvm recorded =
        Optional.ofNullable(request.workload())
            .flatMap(WorkloadSpec::neededInput)
            .map(needed -> input(needed).description().jvm())
            .orElse(ObservedJvm.UNKNOWN);
    CalibrationRequest logs = request.calibration();
    ObservedJvm both =
        logs == null ? recorded : logs.logs(inputs).getFirst().description().jvm().or(recorded);
    return new ObservedJvm(both.machine(), both.jdk(), recorded.flags(), both.mutatorTime());
  }

  /** The upload that a request's field names. */
  static Input named(Inputs inputs, String field, String name) {
    return inputs
        .find(name)
        .orElseThrow(
            () ->
                InvalidSettingException.mustBe(
                    field, name, "the name of an input; upload it with PUT /v1/inputs/{name}"));
  }

  private Input input(WorkloadSpec.NeededInput needed) {
    Input input = named(inputs, "workload.input", needed.name());
    InputFormat format = input.description().format();
    if (!format.name().equals(needed.format())) {
      String readers =
          WorkloadType.all().stream()
              .filter(
                  type ->
                      type.defaults()
                          .neededInput()
                          .filter(each -> each.format().equals(format.name()))
                          .isPresent())
              .map(type -> "; its workload type is " + type.name())
              .collect(Collectors.joining());
      throw Refusal.badField(
          "workload.input",
          "is " + Spelling.show(needed.name()) + ", which is " + format.noun() + readers);
    }
    return input;
  }

  private void requireThreadsWithinLimit(RunConfig config, HeapConfig heap) {
    // In deterministic mode they take turns, but each mutator has a thread all the same.
    int threads = Math.max(config.mutators(), config.threads(heap));
    if (threads > limits.runThreads()) {
      throw Refusal.badField(
          "mutators",
          "and markers need %d threads, but a run may have %d (heaplab.limits.run-threads)"
              .formatted(threads, limits.runThreads()));
    }
  }

  private Duration timeLimit(@Nullable Double seconds) {
    if (seconds == null) {
      return defaultTimeLimit();
    }
    if (seconds < LEAST_SECONDS || seconds > limits.runSeconds()) {
      throw Refusal.badField(
          "timeLimitSeconds",
          "is %s, but must be from %s to %d (heaplab.limits.run-seconds)"
              .formatted(Json.plain(seconds), LEAST_SECONDS, limits.runSeconds()));
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  Duration defaultTimeLimit() {
    return Duration.ofSeconds(Math.min(DEFAULT_SECONDS, limits.runSeconds()));
  }

  void requireCanEverFit(RunPlan plan) {
    pool.requireCanEverFit(
        plan.loaderBytes() > 0 ? "This heap, with the loader of its input," : "This heap",
        plan.totalBytes());
  }

  Workload workload(RunPlan plan, Attempt attempt) {
    Input input = plan.input();
    InputFile file = input == null ? null : inputs.fileForJob(input, attempt::isStopped);
    return plan.workload().prepare(new WorkloadContext(file, limits.runInspections()));
  }

  static JobOutcome execute(
      Simulation simulation,
      Workload workload,
      RunConfig config,
      Attempt attempt,
      Consumer<CollectionRecord> onCollection) {
    RunControl control = new RunControl(onCollection);
    attempt.onStop(control::cancel);
    attempt.progressFrom(control::progress);
    RunOutcome outcome = simulation.run(workload, config, control);
    RunError error = outcome.error();
    if (error != null && error.kind().equals(RunError.CANCELLED)) {
      return new JobOutcome(
          JobStatus.CANCELLED,
          outcome.result().document(),
          outcome.timing(),
          null,
          outcome.warnings());
    }
    return new JobOutcome(
        error == null ? JobStatus.SUCCEEDED : JobStatus.FAILED,
        outcome.result().document(),
        outcome.timing(),
        error,
        outcome.warnings());
  }
}
