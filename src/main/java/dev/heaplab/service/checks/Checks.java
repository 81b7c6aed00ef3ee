package dev.heaplab.service.checks;

import dev.heaplab.check.Check;
import dev.heaplab.check.CheckRequest;
import dev.heaplab.check.CheckResult;
import dev.heaplab.check.Checker;
import dev.heaplab.check.ScenarioDescription;
import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.Demand;
import dev.heaplab.service.jobs.queue.JobHandler;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.settings.Spelling;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ObjectNode;

/** Validates and runs checks. */
@Service
final class Checks implements JobHandler {
  private static final double LEAST_SECONDS = 0.001;
  private static final int DEFAULT_SECONDS = 600;

  /** A search ends itself at its time limit, with an answer. Stopping the job is a backstop. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Checker checker = new Checker();
  private final ProtocolLibrary library;
  private final Settings.Limits limits;

  /** The fields of a request that are the service's, and not the checker's. */
  private record Options(@Nullable String protocol, @Nullable Double timeLimitSeconds) {}

  private record Timing(double wallMillis) {}

  Checks(Settings settings, ProtocolLibrary library) {
    this.library = library;
    limits = settings.limits();
  }

  NewJob plan(ObjectNode request) {
    Binding.requireSmall("A check", request);
    Binding.requireKnownFields(request, CheckRequest.class, Options.class);
    ObjectNode definition = withProtocolSpeltOut(request);
    Check check = read(definition);
    ObjectNode echo = Json.fields(check.request());
    echo.set("timeLimitSeconds", Json.tree(Json.plain(timeLimit(definition).toMillis() / 1000.0)));
    return NewJob.selfContained(JobKind.CHECK, definition, echo, check.warnings(), Set.of());
  }

  private ObjectNode withProtocolSpeltOut(ObjectNode request) {
    String name = Binding.bindPart(request, Options.class).protocol();
    if (name == null) {
      return request;
    }
    if (request.hasNonNull("litmus") || request.hasNonNull("barrier")) {
      throw Refusal.badField(
          "protocol", "is a program of its own, and cannot go with litmus or barrier");
    }
    String source = library.sources().get(name);
    if (source == null) {
      throw Refusal.badField(
          "protocol",
          "is %s, but must be one of %s"
              .formatted(Spelling.show(name), String.join(", ", library.sources().keySet())));
    }
    ObjectNode definition = request.deepCopy().without("protocol");
    definition.putObject("litmus").put("source", source);
    return definition;
  }

  private Duration timeLimit(ObjectNode request) {
    Double seconds = Binding.bindPart(request, Options.class).timeLimitSeconds();
    if (seconds == null) {
      return Duration.ofSeconds(Math.min(DEFAULT_SECONDS, limits.runSeconds()));
    }
    if (seconds < LEAST_SECONDS || seconds > limits.runSeconds()) {
      throw Refusal.badField(
          "timeLimitSeconds",
          "is %s, but must be from %s to %d (heaplab.limits.run-seconds)"
              .formatted(Json.plain(seconds), LEAST_SECONDS, limits.runSeconds()));
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  List<ScenarioDescription> scenarios() {
    return checker.scenarios();
  }

  private Check read(ObjectNode request) {
    return checker.prepare(Binding.bindPart(request, CheckRequest.class));
  }

  @Override
  public JobKind kind() {
    return JobKind.CHECK;
  }

  @Override
  public Work prepare(Job job, Supplier<ObjectNode> stored) {
    ObjectNode definition = stored.get();
    Duration timeLimit = timeLimit(definition);
    return new Work(
        new Demand(1, 0), timeLimit.plus(GRACE), attempt -> search(definition, timeLimit, attempt));
  }

  private JobOutcome search(ObjectNode definition, Duration timeLimit, Attempt attempt) {
    AtomicReference<Double> progress = new AtomicReference<>(0.0);
    attempt.progressFrom(progress::get);
    long startNanos = System.nanoTime();
    try {
      CheckResult result = read(definition).run(timeLimit, progress::set, attempt::isStopped);
      return new JobOutcome(
          JobStatus.SUCCEEDED,
          result,
          new Timing((System.nanoTime() - startNanos) / 1e6),
          null,
          List.of());
    } catch (CancellationException _) {
      return JobOutcome.cancelled();
    } catch (SourceException mistake) {
      return JobOutcome.failed("invalid_input", String.valueOf(mistake.getMessage()));
    }
  }
}
