package dev.heaplab.workload.synthetic;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Workload;
import dev.heaplab.settings.ByteSize;
import dev.heaplab.workload.Assumptions;
import dev.heaplab.workload.Fields;
import dev.heaplab.workload.Help;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.StoreStream;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import org.jspecify.annotations.Nullable;

/**
 * A workload described by its statistics: long-lived data of a steady size, and a stream of
 * short-lived objects.
 *
 * @param allocateBytes the stream's length, after the long-lived data is built
 * @param liveBytes the long-lived data: arrays of {@code holderSlots} slots, and an object in each
 *     slot
 * @param size of each object, rounded to a word
 * @param lifetime of each short-lived object, in bytes allocated after it
 * @param storesPerMiB stores into the long-lived data, each of which replaces an object with a new
 *     one
 * @param locality the probability that a store goes to the slot after the last
 */
public record Synthetic(
    @ByteSize Long allocateBytes,
    @ByteSize Long liveBytes,
    Distribution size,
    Distribution lifetime,
    Double storesPerMiB,
    @Help("From 0 to 1") Double locality,
    Integer holderSlots)
    implements WorkloadSpec {

  public Synthetic(
      @Nullable Long allocateBytes,
      @Nullable Long liveBytes,
      @Nullable Distribution size,
      @Nullable Distribution lifetime,
      @Nullable Double storesPerMiB,
      @Nullable Double locality,
      @Nullable Integer holderSlots) {
    this.allocateBytes =
        Fields.within("allocateBytes", allocateBytes, 256L << 20, 0, Fields.MAX_AMOUNT);
    this.liveBytes = Fields.within("liveBytes", liveBytes, 8L << 20, 0, Shapes.MAX_OBJECT_BYTES);
    this.size = Distribution.complete("size", size, Distribution.Type.LOGNORMAL, 64, 16);
    this.lifetime =
        Distribution.complete("lifetime", lifetime, Distribution.Type.EXPONENTIAL, 256L << 10, 0);
    this.storesPerMiB =
        Fields.upTo("storesPerMiB", storesPerMiB, 100, StoreStream.MAX_STORES_PER_MIB);
    this.locality = Fields.upTo("locality", locality, 0, 1);
    this.holderSlots = Fields.within("holderSlots", holderSlots, 64, 1, 1 << 24);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    return mutator -> {
      mutator.report().warn(Assumptions.lifetimes("synthetic"));
      MutatorProgram.run(SyntheticProgram.class, mutator, this);
    };
  }

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "synthetic",
          "Objects drawn from distributions of size and lifetime.",
          new Synthetic(null, null, null, null, null, null, null));
    }
  }
}
