package dev.heaplab.service.runs;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.service.jobs.pool.Demand;
import java.util.List;

/** A valid run with the heap that is made for it. */
public record OneOffPlan(HeapConfig heap, RunPlan run) {
  public Demand demand() {
    return new Demand(run.config().threads(heap), run.totalBytes());
  }

  public List<String> warnings() {
    return run.warnings();
  }
}
