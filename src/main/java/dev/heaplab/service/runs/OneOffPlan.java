package dev.heaplab.service.runs;

import dev.heaplab.service.heaps.HeapPlan;
import dev.heaplab.service.jobs.Demand;
import java.util.List;

/** A valid run with the heap that is made for it. */
public record OneOffPlan(HeapPlan heap, RunPlan run) {
  public Demand demand() {
    return new Demand(run.config().threads(heap.config()), run.totalBytes());
  }

  public List<String> warnings() {
    return run.warnings();
  }
}
