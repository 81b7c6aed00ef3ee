package dev.heaplab.simulation;

import dev.heaplab.barrier.BarrierKind;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.HeapParts;
import dev.heaplab.collector.concurrent.ConcurrentCollector;
import dev.heaplab.collector.generational.GenerationalCollector;

/** The collectors that a heap can have. */
public enum CollectorKind {
  GENERATIONAL(BarrierKind.CARD),
  CONCURRENT(BarrierKind.CELL_STATE);

  private final BarrierKind defaultBarrier;

  CollectorKind(BarrierKind defaultBarrier) {
    this.defaultBarrier = defaultBarrier;
  }

  BarrierKind defaultBarrier() {
    return defaultBarrier;
  }

  Collector create(HeapParts parts, HeapConfig config) {
    return switch (this) {
      case GENERATIONAL -> new GenerationalCollector(parts, config.generationalSettings());
      case CONCURRENT -> new ConcurrentCollector(parts, config.youngSize());
    };
  }
}
