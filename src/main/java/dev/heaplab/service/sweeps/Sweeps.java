package dev.heaplab.service.sweeps;

import dev.heaplab.runtime.Mode;
import dev.heaplab.service.api.Allowance;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.heaps.HeapSettings;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.JobStatus;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.queue.TrialHandler;
import dev.heaplab.service.jobs.run.JobRunner;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.runs.OneOffPlan;
import dev.heaplab.service.runs.OneOffRuns;
import dev.heaplab.service.storage.Ids;
import dev.heaplab.tuning.ranking.Score;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Validates sweeps, and sums each up when its last trial has ended. */
@Service
final class Sweeps {
  /** Every point is validated before any is queued, which takes time in proportion to this. */
  private static final long MAX_EXPANDED_BYTES = 256 << 20;

  private static final int MAX_WARNINGS = 100;

  private final OneOffRuns runs;
  private final JobStore store;

  private final Documents documents;
  private final JobRunner runner;
  private final SweepPlans plans;
  private final JavaHeap heap;

  /** A valid sweep, with its trials by id in the order in which they should run. */
  record Expansion(String id, NewJob sweep, SequencedMap<String, NewJob> trials) {}

  private record Result(
      int points,
      int succeeded,
      int failed,
      int cancelled,
      List<Ranking.Group> rankings,
      List<Ranking.WinnerChange> winnerChanges,
      List<String> warnings) {}

  private record Timing(long wallMillis) {}

  Sweeps(
      OneOffRuns runs,
      JobStore store,
      Documents documents,
      JobRunner runner,
      SweepPlans plans,
      JavaHeap heap) {
    this.heap = heap;
    this.documents = documents;
    this.runner = runner;
    this.plans = plans;
    this.runs = runs;
    this.store = store;
  }

  Expansion expand(ObjectNode request) {
    SweepPlan plan = new SweepPlan(request);
    if (plan.expandedBytes() > MAX_EXPANDED_BYTES) {
      throw Refusal.tooLarge(
          "The requests of all points together are larger than "
              + Refusal.size(MAX_EXPANDED_BYTES));
    }
    heap.points().holdForRequest(plan.workingBytes());
    List<NewJob> points = new ArrayList<>();
    Set<String> warnings = new LinkedHashSet<>();

    Set<String> inputIds = new HashSet<>();
    ObjectNode common = null;
    for (int point = 0; point < plan.grid().size(); point++) {
      ObjectNode pointRequest = plan.request(point);
      OneOffPlan run = validate(plan, point, pointRequest);
      ObjectNode echo =
          Json.object().set("heap", HeapSettings.echo(run.heap())).set("run", run.run().echo());
      common = common == null ? echo : keepEqual(common, echo);
      warnings.addAll(run.warnings());
      inputIds.addAll(run.run().inputIds());
      points.add(
          NewJob.trial(Json.object().set("heap", HeapSettings.brief(run.heap())), run.warnings()));
    }
    String id = Ids.next();
    SequencedMap<String, NewJob> trials = new LinkedHashMap<>();
    // Repeats are interleaved, so that a slow spell of the machine falls on all points alike.
    for (int repeat = 0; repeat < plan.repeats(); repeat++) {
      for (int point = 0; point < points.size(); point++) {
        trials.put(SweepPlan.trialId(id, point, repeat), points.get(point));
      }
    }
    ObjectNode echo = plan.echo(Objects.requireNonNull(common));
    return new Expansion(
        id,
        NewJob.selfContained(JobKind.SWEEP, request, echo, firstOf(warnings), inputIds),
        trials);
  }

  private OneOffPlan validate(SweepPlan plan, int point, ObjectNode request) {
    try {
      OneOffPlan run = runs.readPoint(request);
      runs.requireCanEverFit(run);
      return run;
    } catch (Refusal refusal) {
      ObjectNode values = plan.grid().values(point);
      throw values.isEmpty() ? refusal : refusal.noting("at the point " + Binding.show(values));
    }
  }

  /** Drops from {@code common} whatever {@code other} does not share. */
  private static ObjectNode keepEqual(ObjectNode common, JsonNode other) {
    for (String name : List.copyOf(common.propertyNames())) {
      if (common.get(name) instanceof ObjectNode nested && other.path(name).isObject()) {
        keepEqual(nested, other.get(name));
      } else if (!common.get(name).equals(other.get(name))) {
        common.remove(name);
      }
    }
    return common;
  }

  private static List<String> firstOf(Set<String> warnings) {
    return warnings.stream().limit(MAX_WARNINGS).toList();
  }

  /** For a caller that holds the room for the sweep's definition. */
  TrialHandler.Step step(Job sweep) {
    Points points = points(sweep);
    try (Allowance.Share _ =
        heap.points()
            .take(points.plan().workingBytes(), runner::isClosing)
            .orElseThrow(CancellationException::new)) {
      Winners winners = new Winners(store, sweep.id(), points);
      Result result = summarise(sweep, points, winners);
      return winners.wanted().isEmpty() || sweep.cancelRequested()
          ? new TrialHandler.Step.End(outcome(sweep, result))
          : new TrialHandler.Step.More(winners.wanted());
    }
  }

  /** For the request that this thread is answering. */
  Points pointsToShow(Job sweep) {
    documents.holdRoomForDefinition(sweep);
    return points(sweep);
  }

  private Points points(Job sweep) {
    return new Points(
        store, documents, sweep.id(), plans.of(sweep.id(), () -> documents.definition(sweep)));
  }

  private static JobOutcome outcome(Job sweep, Result result) {
    Instant started = sweep.startedAt();
    Timing timing =
        new Timing(started == null ? 0 : Duration.between(started, Instant.now()).toMillis());
    JobStatus status = result.cancelled() > 0 ? JobStatus.CANCELLED : JobStatus.SUCCEEDED;
    return new JobOutcome(
        sweep.cancelRequested() ? JobStatus.CANCELLED : status,
        result,
        timing,
        null,
        result.warnings());
  }

  private Result summarise(Job sweep, Points points, Winners winners) {
    Grid grid = points.plan().grid();
    List<JobStatus> statuses = new ArrayList<>();
    Map<Integer, Score> scores = new HashMap<>();
    Set<String> warnings = new LinkedHashSet<>(sweep.warnings());
    points
        .all()
        .forEach(
            point -> {
              statuses.add(point.status());
              point.score().ifPresent(found -> scores.put(point.index(), found));
              point.warnings().stream()
                  .takeWhile(_ -> warnings.size() < MAX_WARNINGS)
                  .forEach(warnings::add);
            });
    Objective objective = points.plan().objective();
    Ranking ranking =
        objective == null
            ? null
            : new Ranking(
                grid,
                scores,
                objective.maximize() != null,
                objective.isSetting() || (!objective.isTiming() && isDeterministic(sweep)),
                winners::offer);
    return new Result(
        grid.size(),
        Collections.frequency(statuses, JobStatus.SUCCEEDED),
        Collections.frequency(statuses, JobStatus.FAILED),
        Collections.frequency(statuses, JobStatus.CANCELLED),
        ranking == null ? List.of() : ranking.groups(),
        ranking == null ? List.of() : ranking.winnerChanges(),
        firstOf(warnings));
  }

  /** The echo has a mode only if every point has that mode. */
  private boolean isDeterministic(Job sweep) {
    return store
        .echo(sweep.id())
        .map(echo -> echo.at("/run/mode"))
        .filter(Json.tree(Mode.DETERMINISTIC)::equals)
        .isPresent();
  }
}
