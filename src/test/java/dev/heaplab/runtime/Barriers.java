package dev.heaplab.runtime;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.semispace.SemispacePlan;

/** Heaps whose barrier has been switched off. */
public final class Barriers {
  private Barriers() {}

  public static Simulation without(HeapConfig config) {
    return new Simulation(config, _ -> new SemispacePlan.PlainStore(null));
  }
}
