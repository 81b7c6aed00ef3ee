package dev.heaplab.service.sweeps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.service.api.Binding;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.heaps.HeapSettings;
import dev.heaplab.service.jobs.Job;
import dev.heaplab.service.jobs.store.JobStore;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A sweep's points and trials. */
final class SweepPlan {
  private static final int MAX_TRIALS = 50_000;

  private static final long POINT_BYTES = 1024;
  private static final long TRIAL_BYTES = 1024;

  /** For each of a point's values and bounds. */
  private static final long PART_BYTES = 256;

  private final ObjectNode base = Json.object();
  private final ObjectNode vary;
  private final Grid grid;
  private final int repeats;
  private final @Nullable Objective objective;

  SweepPlan(ObjectNode definition) {
    // Binding would copy these, and they may hold scripts.
    ObjectNode rest = Json.shallowCopy(definition);
    base.set("heap", takeObject(rest, "heap"));
    base.set("run", takeObject(rest, "run"));
    vary = takeObject(rest, "vary");
    SweepRequest request = Binding.bind(rest, SweepRequest.class);
    grid = new Grid(vary);
    repeats = Objects.requireNonNullElse(request.repeats(), 1);
    objective = request.objective();
    if (objective != null) {
      boolean varied =
          vary.propertyNames().stream().anyMatch(path -> path.startsWith("run.calibration"));
      objective.requireMeasurable(vary, varied || base.get("run").hasNonNull("calibration"));
    }
    if (grid.size() * repeats > MAX_TRIALS) {
      throw Refusal.badField(
          "repeats",
          "is %d for %d points, but points times repeats may be at most %d"
              .formatted(repeats, grid.size(), MAX_TRIALS));
    }
  }

  /** Leaves whatever is no object, for the binding to refuse. */
  private static ObjectNode takeObject(ObjectNode request, String field) {
    return request.path(field).isObject() ? (ObjectNode) request.remove(field) : Json.object();
  }

  /** The Java heap that queueing or ranking all its trials takes, at most. */
  long workingBytes() {
    int parts = grid.paths().size() + (objective == null ? 0 : objective.bounds().size());
    return grid.size() * (POINT_BYTES + parts * PART_BYTES + repeats * TRIAL_BYTES);
  }

  long expandedBytes() {
    return grid.expandedBytes(base);
  }

  Grid grid() {
    return grid;
  }

  int repeats() {
    return repeats;
  }

  @Nullable Objective objective() {
    return objective;
  }

  boolean isTimed() {
    return objective != null && objective.readsTimes();
  }

  /** The point's {@code heap} and {@code run}. */
  ObjectNode request(int point) {
    return grid.apply(base, point);
  }

  /** Whether it was given flags, and varies the heap that they stand for. */
  boolean changesGivenFlags() {
    return base.get("heap").hasNonNull("jvmFlags")
        && grid.paths().stream().anyMatch(path -> path.startsWith("heap."));
  }

  /** The point's run, on the heap with nothing varied. */
  ObjectNode withGivenHeap(int point) {
    return request(point).set("heap", base.get("heap"));
  }

  ObjectNode echo(ObjectNode commonToAllPoints) {
    ObjectNode echo = commonToAllPoints.set("vary", vary).put("repeats", repeats);
    return echo.set("objective", Json.tree(objective));
  }

  /** Digits only, so that a point's trials are neighbours in any database's collation. */
  static String trialId(String sweepId, int point, int repeat) {
    return String.format(Locale.ROOT, "%s%05d%03d", sweepId, point, repeat);
  }

  /** As it resolved when the sweep was submitted, which each of the point's trials keeps. */
  static HeapConfig heapOf(JobStore store, String sweepId, int point) {
    return heapOf(
        store
            .definition(trialId(sweepId, point, 0))
            .orElseThrow(() -> Refusal.notFound("sweep", sweepId)));
  }

  static HeapConfig heapOf(ObjectNode trialDefinition) {
    return HeapSettings.restore(trialDefinition.get("heap"));
  }

  static int pointOf(Job trial) {
    return Integer.parseInt(trial.id(), trial.id().length() - 8, trial.id().length() - 3, 10);
  }
}
