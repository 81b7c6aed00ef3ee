package dev.heaplab.workload;

import dev.heaplab.simulation.ByteSize;
import dev.heaplab.simulation.Workload;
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
    return Program.of(QueueProgram.class, this);
  }
}
