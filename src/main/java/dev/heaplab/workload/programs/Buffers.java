package dev.heaplab.workload.programs;

import dev.heaplab.runtime.Workload;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.Help;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import org.jspecify.annotations.Nullable;

/**
 * A ring of large arrays of random sizes, which under G1 may be humongous. Every {@code
 * refEvery}-th is a reference array that keeps its step's small objects; the others are byte
 * arrays.
 */
public record Buffers(
    Integer slots,
    Long steps,
    @ByteSize Integer maxBytes,
    @Help("0 for byte arrays only") Integer refEvery,
    Integer smallPerStep)
    implements WorkloadSpec {

  public Buffers(
      @Nullable Integer slots,
      @Nullable Long steps,
      @Nullable Integer maxBytes,
      @Nullable Integer refEvery,
      @Nullable Integer smallPerStep) {
    this.slots = Fields.within("slots", slots, 16, 1, Integer.MAX_VALUE);
    this.steps = Fields.within("steps", steps, 300L, 0, Fields.MAX_AMOUNT);
    this.maxBytes = Fields.within("maxBytes", maxBytes, 2_000_000, 1, Integer.MAX_VALUE);
    this.refEvery = Fields.within("refEvery", refEvery, 4, 0, Integer.MAX_VALUE);
    this.smallPerStep = Fields.within("smallPerStep", smallPerStep, 5_000, 0, Integer.MAX_VALUE);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return MutatorProgram.of(BuffersProgram.class, this);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "buffers",
          "A ring of large arrays, which under G1 may be humongous.",
          new Buffers(null, null, null, null, null));
    }
  }
}
