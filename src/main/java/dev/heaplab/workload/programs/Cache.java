package dev.heaplab.workload.programs;

import dev.heaplab.runtime.Workload;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import org.jspecify.annotations.Nullable;

/** A table of entries, into which every {@code storeEvery}-th new entry goes at a random slot. */
public record Cache(Integer slots, Long steps, @ByteSize Integer payloadBytes, Integer storeEvery)
    implements WorkloadSpec {

  public Cache(
      @Nullable Integer slots,
      @Nullable Long steps,
      @Nullable Integer payloadBytes,
      @Nullable Integer storeEvery) {
    this.slots = Fields.within("slots", slots, 50_000, 1, Integer.MAX_VALUE);
    this.steps = Fields.within("steps", steps, 3_000_000L, 0, Fields.MAX_AMOUNT);
    this.payloadBytes = Fields.within("payloadBytes", payloadBytes, 64, 0, Integer.MAX_VALUE);
    this.storeEvery = Fields.within("storeEvery", storeEvery, 1, 1, Integer.MAX_VALUE);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return MutatorProgram.of(CacheProgram.class, this);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "cache",
          "A table whose entries are replaced at random.",
          new Cache(null, null, null, null));
    }
  }
}
