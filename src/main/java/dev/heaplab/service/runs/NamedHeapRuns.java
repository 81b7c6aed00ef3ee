package dev.heaplab.service.runs;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.runtime.Mode;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Workload;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.heaps.HeapJobHandler;
import dev.heaplab.service.heaps.NamedHeap;
import dev.heaplab.service.jobs.JobKind;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.NewJob;
import dev.heaplab.service.jobs.pool.Demand;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.service.jobs.run.Work;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.node.ObjectNode;

/** Runs and requested collections on a named heap. */
@Service
final class NamedHeapRuns implements HeapJobHandler {
  /** Marks a stored definition as a collection's. No run has this field. */
  private static final String KIND = "kind";

  private final Runs runs;

  private record CollectionRequest(@Nullable CollectionKind kind, @Nullable Boolean verify) {}

  NamedHeapRuns(Runs runs) {
    this.runs = runs;
  }

  NewJob planRun(NamedHeap heap, ObjectNode request) {
    RunPlan plan = read(heap, request);
    runs.requireCanEverFit(plan);
    List<String> warnings =
        Stream.concat(heap.warnings().stream(), plan.warnings().stream()).distinct().toList();
    return job(heap, request, plan.echoWithDigests(), warnings, plan.inputIds());
  }

  NewJob planCollection(NamedHeap heap, ObjectNode request) {
    CollectionRequest given = Binding.bind(request, CollectionRequest.class);
    ObjectNode complete =
        Json.fields(
            new CollectionRequest(
                Objects.requireNonNullElse(given.kind(), CollectionKind.FULL),
                Boolean.TRUE.equals(given.verify())));
    return job(heap, complete, complete, List.of(), Set.of());
  }

  private static NewJob job(
      NamedHeap heap,
      ObjectNode definition,
      ObjectNode echo,
      List<String> warnings,
      Set<String> inputIds) {
    ObjectNode where =
        Json.object().put("heap", heap.name()).put("collector", heap.config().plan().name());
    return new NewJob(
        JobKind.RUN,
        definition,
        where.setAll(echo),
        warnings,
        heap.id(),
        heap.name(),
        inputIds,
        null);
  }

  private RunPlan read(NamedHeap heap, ObjectNode request) {
    return runs.plan(Binding.bind(request, RunRequest.class), heap.config());
  }

  @Override
  public Work prepare(ObjectNode definition, NamedHeap heap) {
    if (definition.has(KIND)) {
      CollectionRequest request = Binding.bind(definition, CollectionRequest.class);
      Workload collection = Workload.collection(Objects.requireNonNull(request.kind()));
      RunConfig keepingRoots =
          new RunConfig(Mode.DETERMINISTIC, 1, 1, 1, Boolean.TRUE.equals(request.verify()), true);
      return new Work(
          new Demand(1, 0),
          runs.defaultTimeLimit(),
          attempt -> execute(heap, collection, keepingRoots, attempt));
    }
    RunPlan plan = read(heap, definition);
    return new Work(
        new Demand(plan.config().threads(heap.config()), plan.loaderBytes()),
        plan.timeLimit(),
        attempt -> execute(heap, runs.workload(plan, attempt), plan.config(), attempt));
  }

  private static JobOutcome execute(
      NamedHeap heap, Workload workload, RunConfig config, Attempt attempt) {
    return heap.run(
        attempt,
        simulation -> Runs.execute(simulation, workload, config, attempt, attempt::record));
  }

  @Override
  public boolean needsContents(ObjectNode definition) {
    return definition.has(KIND) || definition.path("keepRoots").booleanValue(false);
  }
}
