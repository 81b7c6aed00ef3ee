package dev.heaplab.service.runs;

import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.heaps.HeapSettings;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.queue.JobHandler;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.service.jobs.run.Work;
import dev.heaplab.service.jobs.store.JobStore;
import dev.heaplab.service.metrics.HeapSeries;
import dev.heaplab.settings.InvalidSettingException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs on a heap that is made for the run and then thrown away, as a sweep's points are too. */
@Service
public final class OneOffRuns implements JobHandler {
  private final Runs runs;
  private final HeapSeries series;
  private final JobStore store;

  /** The field that a one-off run has beside those of any run. */
  private record OwnHeap(@Nullable ObjectNode heap) {}

  OneOffRuns(Runs runs, HeapSeries series, JobStore store) {
    this.store = store;
    this.runs = runs;
    this.series = series;
  }

  NewJob plan(ObjectNode request) {
    Binding.requireKnownFields(request, OwnHeap.class, RunRequest.class);
    HeapSpec spec = readHeap(request);
    RunRequest run = Binding.bindPart(request, RunRequest.class);
    HeapConfig heap = resolve(spec, runs.observed(run));
    OneOffPlan plan = new OneOffPlan(heap, runs.plan(run, heap));
    requireCanEverFit(plan);
    ObjectNode echo =
        Json.object().set("heap", HeapSettings.echo(heap)).setAll(plan.run().echoWithDigests());
    return NewJob.selfContained(JobKind.RUN, request, echo, plan.warnings(), plan.run().inputIds());
  }

  /** Reads a sweep's point, which has the run's fields under {@code run}. */
  public OneOffPlan readPoint(ObjectNode point) {
    HeapSpec spec = readHeap(point);
    ObservedJvm observed = Binding.within("run", () -> runs.observed(runOf(point)));
    return readPoint(point, resolve(spec, observed));
  }

  /** The same, on the heap that the point has resolved to before. */
  public OneOffPlan readPoint(ObjectNode point, HeapConfig heap) {
    return new OneOffPlan(heap, Binding.within("run", () -> runs.plan(runOf(point), heap)));
  }

  private static RunRequest runOf(ObjectNode point) {
    return Binding.bind(point.get("run"), RunRequest.class);
  }

  private static HeapSpec readHeap(ObjectNode request) {
    JsonNode heap = request.hasNonNull("heap") ? request.get("heap") : Json.object();
    if (!(heap instanceof ObjectNode fields)) {
      throw Refusal.badField(
          "heap",
          "is "
              + Binding.show(heap)
              + ", but must be an object; to use a named heap, POST to /v1/heaps/{name}/runs");
    }
    return Binding.within("heap", () -> HeapSettings.read(fields));
  }

  /** A recording that is given no heap is replayed on that of the JVM which it recorded. */
  private static HeapConfig resolve(HeapSpec spec, ObservedJvm observed) {
    boolean asRecorded = spec.isBlank() && observed.flags() != null;
    HeapSpec complete = asRecorded ? spec.withFlags(observed.flags()) : spec;
    try {
      return complete.observing(observed).resolve();
    } catch (InvalidSettingException setting) {
      Refusal refusal = Refusal.of("heap", setting);
      throw asRecorded ? refusal.noting("the recording's own flags; give a heap instead") : refusal;
    }
  }

  /** Not part of reading, since a worker with a small budget must leave the job to the others. */
  public void requireCanEverFit(OneOffPlan plan) {
    runs.requireCanEverFit(plan.run());
  }

  @Override
  public JobKind kind() {
    return JobKind.RUN;
  }

  @Override
  public Work prepare(Job job, Supplier<ObjectNode> definition) {
    HeapConfig heap = HeapSettings.restore(store.echo(job.id()).orElseThrow().get("heap"));
    RunRequest run = Binding.bindPart(definition.get(), RunRequest.class);
    OneOffPlan plan = new OneOffPlan(heap, runs.plan(run, heap));
    return new Work(
        plan.demand(), plan.run().timeLimit(), attempt -> simulate(plan, attempt, attempt::record));
  }

  public JobOutcome simulate(
      OneOffPlan plan, Attempt attempt, Consumer<CollectionRecord> onCollection) {
    Workload workload = runs.workload(plan.run(), attempt);
    try (Simulation simulation = new Simulation(plan.heap(), attempt.lender());
        HeapSeries.Watch _ = series.watchEphemeral(simulation)) {
      return Runs.execute(simulation, workload, plan.run().config(), attempt, onCollection);
    }
  }
}
