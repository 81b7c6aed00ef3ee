package dev.heaplab.service.sweeps;

import dev.heaplab.service.api.Paging;
import dev.heaplab.service.api.Streamed;
import dev.heaplab.service.jobs.Part;
import dev.heaplab.service.jobs.store.Documents;
import dev.heaplab.service.jobs.store.JobStore;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Reads a sweep's points from their trials. */
final class Points {
  /** Bounds the memory, and the time that one query holds a connection. */
  private static final int TRIALS_IN_A_QUERY = SweepRequest.MAX_REPEATS;

  private final JobStore store;
  private final Documents documents;
  private final String sweepId;
  private final SweepPlan plan;

  Points(JobStore store, Documents documents, String sweepId, SweepPlan plan) {
    this.documents = documents;
    this.store = store;
    this.sweepId = sweepId;
    this.plan = plan;
  }

  SweepPlan plan() {
    return plan;
  }

  Streamed page(Paging paging) {
    int size = plan.grid().size();
    int from = (int) Math.min(paging.first(), size);
    int to = Math.min(from + paging.limit(), size);
    return Streamed.page(
        range(from, to).map(this::withWholeResult), to < size ? Integer.toString(to - 1) : null);
  }

  private ObjectNode withWholeResult(Point point) {
    return point.view().putPOJO("result", documents.streamed(point.shown(), Part.RESULT));
  }

  Point at(int point) {
    return range(point, point + 1).findFirst().orElseThrow();
  }

  /** Reads as it goes. */
  Stream<Point> all() {
    return range(0, plan.grid().size());
  }

  private Stream<Point> range(int from, int to) {
    int step = TRIALS_IN_A_QUERY / plan.repeats();
    return Stream.iterate(from, first -> first < to, first -> first + step)
        .flatMap(first -> read(first, Math.min(first + step, to) - 1));
  }

  private Stream<Point> read(int first, int last) {
    return store
        .between(
            SweepPlan.trialId(sweepId, first, 0), SweepPlan.trialId(sweepId, last, plan.repeats()))
        .stream()
        .collect(Collectors.groupingBy(SweepPlan::pointOf, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            trials ->
                new Point(
                    trials.getKey(),
                    plan.grid().values(trials.getKey()),
                    trials.getValue(),
                    plan.objective()));
  }
}
