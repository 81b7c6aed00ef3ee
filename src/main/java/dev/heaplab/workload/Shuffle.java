package dev.heaplab.workload;

import dev.heaplab.simulation.Workload;
import org.jspecify.annotations.Nullable;

/**
 * Keeps moving the only reference to an object from one holder to another. Half the moves go from a
 * holder that a marker has yet to scan to one that it has scanned, where only the barrier saves it.
 */
public record Shuffle(Integer objects, Long steps) implements WorkloadSpec {

  public Shuffle(@Nullable Integer objects, @Nullable Long steps) {
    this.objects = Fields.within("objects", objects, 2_000, 2, Integer.MAX_VALUE);
    this.steps = Fields.within("steps", steps, 1_000_000L, 0, Fields.MAX_AMOUNT);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return Program.of(ShuffleProgram.class, this);
  }
}
