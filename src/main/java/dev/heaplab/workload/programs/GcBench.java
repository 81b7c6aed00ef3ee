package dev.heaplab.workload.programs;

import dev.heaplab.runtime.Workload;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import org.jspecify.annotations.Nullable;

/**
 * GCBench (Ellis, Kovac and Boehm): binary trees built top-down and bottom-up beside long-lived
 * data.
 */
public record GcBench(
    Integer stretchDepth,
    Integer longLivedDepth,
    Integer arrayLength,
    Integer minDepth,
    Integer maxDepth)
    implements WorkloadSpec {
  /** A deeper tree fits in no heap. */
  private static final int MAX_DEPTH = 29;

  public GcBench(
      @Nullable Integer stretchDepth,
      @Nullable Integer longLivedDepth,
      @Nullable Integer arrayLength,
      @Nullable Integer minDepth,
      @Nullable Integer maxDepth) {
    this.stretchDepth = Fields.within("stretchDepth", stretchDepth, 18, 0, MAX_DEPTH);
    this.longLivedDepth = Fields.within("longLivedDepth", longLivedDepth, 16, 0, MAX_DEPTH);
    this.arrayLength = Fields.within("arrayLength", arrayLength, 500_000, 0, Integer.MAX_VALUE);
    this.minDepth = Fields.within("minDepth", minDepth, 4, 0, MAX_DEPTH);
    this.maxDepth = Fields.within("maxDepth", maxDepth, 16, 0, MAX_DEPTH);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return MutatorProgram.of(GcBenchProgram.class, this);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "gcbench",
          "Binary trees built top-down and bottom-up, beside long-lived data.",
          new GcBench(null, null, null, null, null));
    }
  }
}
