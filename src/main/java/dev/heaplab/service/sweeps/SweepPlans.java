package dev.heaplab.service.sweeps;

import java.lang.ref.SoftReference;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.node.ObjectNode;

/** The plans of recent sweeps, so that not every trial parses its sweep's definition again. */
@Component
final class SweepPlans {
  private static final int RECENT_SWEEPS = 8;

  /** Softly, since a plan that is not in use has no share of the Java heap. */
  private final ConcurrentLruCache<String, AtomicReference<SoftReference<SweepPlan>>> bySweep =
      new ConcurrentLruCache<>(RECENT_SWEEPS, _ -> new AtomicReference<>());

  SweepPlan of(String sweepId, Supplier<ObjectNode> definition) {
    AtomicReference<SoftReference<SweepPlan>> slot = bySweep.get(sweepId);
    SweepPlan plan = Optional.ofNullable(slot.get()).map(SoftReference::get).orElse(null);
    if (plan == null) {
      plan = new SweepPlan(definition.get());
      slot.set(new SoftReference<>(plan));
    }
    return plan;
  }
}
