package dev.heaplab.workload.programs;

import dev.heaplab.runtime.Workload;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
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
    return MutatorProgram.of(ShuffleProgram.class, this);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "shuffle",
          "Moves the only reference to an object between holders, to stress a barrier.",
          new Shuffle(null, null));
    }
  }
}
