package dev.heaplab.service.checks;

import dev.heaplab.check.Check;
import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Checker;
import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.jobs.Attempt;
import dev.heaplab.service.jobs.Demand;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobHandler;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.Work;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ObjectNode;

/** Validates and runs checks. */
@Service
final class Checks implements JobHandler {
  private final Checker checker = new Checker();
  private final Duration timeLimit;

  private record Timing(double wallMillis) {}

  Checks(Settings settings) {
    // The checker bounds its own search, so this is only a backstop.
    timeLimit = Duration.ofSeconds(settings.limits().runSeconds());
  }

  NewJob plan(ObjectNode request) {
    Check check = read(request);
    return NewJob.selfContained(
        JobKind.CHECK, request, Json.fields(check.request()), check.warnings(), null);
  }

  List<ScenarioDescription> scenarios() {
    return checker.scenarios();
  }

  private Check read(ObjectNode request) {
    return checker.prepare(Binding.bind(request, CheckRequest.class));
  }

  @Override
  public JobKind kind() {
    return JobKind.CHECK;
  }

  @Override
  public Work prepare(Job job, ObjectNode definition) {
    Check check = read(definition);
    return new Work(new Demand(1, 0), timeLimit, attempt -> search(check, attempt));
  }

  private static JobOutcome search(Check check, Attempt attempt) {
    AtomicReference<Double> progress = new AtomicReference<>(0.0);
    attempt.progressFrom(progress::get);
    long startNanos = System.nanoTime();
    try {
      CheckResult result = check.run(progress::set, attempt::isStopped);
      return new JobOutcome(
          JobStatus.SUCCEEDED,
          result,
          new Timing((System.nanoTime() - startNanos) / 1e6),
          null,
          List.of());
    } catch (CancellationException _) {
      return JobOutcome.cancelled();
    }
  }
}
