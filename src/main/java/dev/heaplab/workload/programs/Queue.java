package dev.heaplab.workload.programs;

import dev.heaplab.runtime.Workload;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import org.jspecify.annotations.Nullable;

/**
 * A bounded linked queue. Unless {@code unlink} is set, a removed link still refers to the next, so
 * one promoted link drags all its successors into the old space.
 */
public record Queue(Integer capacity, Long steps, @ByteSize Integer payloadBytes, Boolean unlink)
    implements WorkloadSpec {

  public Queue(
      @Nullable Integer capacity,
      @Nullable Long steps,
      @Nullable Integer payloadBytes,
      @Nullable Boolean unlink) {
    this.capacity = Fields.within("capacity", capacity, 20_000, 1, Integer.MAX_VALUE);
    this.steps = Fields.within("steps", steps, 3_000_000L, 0, Fields.MAX_AMOUNT);
    this.payloadBytes = Fields.within("payloadBytes", payloadBytes, 32, 0, Integer.MAX_VALUE);
    this.unlink = Boolean.TRUE.equals(unlink);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return MutatorProgram.of(QueueProgram.class, this);
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super("queue", "A bounded linked queue.", new Queue(null, null, null, null));
    }
  }
}
