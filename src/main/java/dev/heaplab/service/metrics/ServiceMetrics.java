package dev.heaplab.service.metrics;

import dev.heaplab.service.api.JavaHeap;
import dev.heaplab.service.jobs.pool.WorkerPool;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** This instance's workers and memory. */
@Component
final class ServiceMetrics implements MeterBinder {
  private final WorkerPool pool;
  private final JavaHeap heap;

  ServiceMetrics(WorkerPool pool, JavaHeap heap) {
    this.heap = heap;
    this.pool = pool;
  }

  @Override
  public void bindTo(MeterRegistry meters) {
    Gauge.builder("heaplab.workers", pool::workers)
        .description("Workers in the pool")
        .register(meters);
    Gauge.builder("heaplab.workers.busy", pool::busyWorkers)
        .description("Workers that jobs are holding")
        .register(meters);
    Gauge.builder("heaplab.java.heap.held.bytes", heap.requests()::usedBytes)
        .tag("use", "requests")
        .description("Java heap that large requests and answers have set aside")
        .register(meters);
    Gauge.builder("heaplab.java.heap.held.bytes", heap.answers()::usedBytes)
        .tag("use", "answers")
        .register(meters);
    Gauge.builder("heaplab.java.heap.held.bytes", heap.points()::usedBytes)
        .tag("use", "points")
        .register(meters);
    Gauge.builder("heaplab.offheap.bytes", pool::usedBytes)
        .description("Memory that heaps, their side tables, loaders and work lists are holding")
        .register(meters);
    Gauge.builder("heaplab.offheap.budget.bytes", pool::budgetBytes)
        .description("The most that they may hold")
        .register(meters);
  }
}
