package dev.heaplab.workload;

import static java.util.Objects.requireNonNull;

import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.SimulatedOutOfMemoryException;
import dev.heaplab.simulation.ByteSize;
import dev.heaplab.simulation.CollectorKind;
import dev.heaplab.simulation.HeapConfig;
import dev.heaplab.simulation.Mutator;
import dev.heaplab.simulation.RunConfig;
import dev.heaplab.simulation.Workload;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Loads an uploaded HPROF heap dump, and may then allocate and store on its graph. */
public record HeapDump(String input, @Nullable Churn churn) implements WorkloadSpec {
  private static final int MIB = 1 << 20;

  /** The ends of allocation buffers waste less than this part of a concurrent heap. */
  private static final int WASTE_DIVISOR = 16;

  /**
   * Work on the loaded graph. The run's counts and times are then those of this work alone.
   *
   * @param storesPerMiB reference stores into the graph, for each MiB allocated
   * @param locality the probability that a store goes to the slot after the last, and not to any
   */
  public record Churn(@ByteSize Long allocateBytes, Double storesPerMiB, Double locality) {
    public Churn(
        @Nullable Long allocateBytes, @Nullable Double storesPerMiB, @Nullable Double locality) {
      this.allocateBytes =
          Fields.within("churn.allocateBytes", allocateBytes, 256L * MIB, 0, Fields.MAX_AMOUNT);
      this.storesPerMiB =
          Fields.upTo("churn.storesPerMiB", storesPerMiB, 100, StoreStream.MAX_STORES_PER_MIB);
      this.locality = Fields.upTo("churn.locality", locality, 0, 1);
    }
  }

  public HeapDump(@Nullable String input, @Nullable Churn churn) {
    this.input = Fields.required("input", input);
    this.churn = churn;
  }

  @Override
  public Optional<String> inputName() {
    return Optional.of(input);
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("heap_dump", run);
  }

  @Override
  public void validate(InputDescription description) {
    description.require(InputDescription.Kind.HEAP_DUMP, input);
  }

  @Override
  public long loaderBytes(InputDescription description) {
    long objects = description.objects();
    return RefTable.bytesFor(objects) + (churn == null ? 0 : objects * DumpChurn.BYTES_PER_OBJECT);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    InputFile file = context.requireInput();
    return mutator -> {
      makeRoom(mutator, file.description());
      if (churn == null) {
        load(mutator, file, _ -> {}, 1);
        return;
      }
      try (DumpChurn graph = new DumpChurn(mutator)) {
        load(mutator, file, graph::add, 0.5);
        graph.run(churn, 0.5);
      }
    };
  }

  private static void makeRoom(Mutator mutator, InputDescription dump) {
    HeapConfig heap = mutator.heapConfig();
    long objectBytes =
        requireNonNull(heap.compactHeaders() ? dump.compactObjectBytes() : dump.objectBytes());
    boolean concurrent = heap.collector() == CollectorKind.CONCURRENT;
    long needed = objectBytes + (concurrent ? objectBytes / WASTE_DIVISOR : 0);
    long whenEmpty = mutator.tenuredRoom().whenEmptyBytes();
    if (needed > whenEmpty) {
      throw new SimulatedOutOfMemoryException(
          "the dump's objects take %d bytes, and %s has room for %d; a size of %dm would hold them, and churn needs more"
              .formatted(
                  objectBytes,
                  concurrent ? "the heap" : "the old generation",
                  whenEmpty,
                  sizeThatHolds(heap, needed - whenEmpty)));
    }
    if (needed > mutator.tenuredRoom().nowBytes()) {
      mutator.collect(CollectionKind.FULL);
    }
  }

  /** In MiB. It is enough whether the young generation keeps its size or its share. */
  private static long sizeThatHolds(HeapConfig heap, long missingBytes) {
    boolean concurrent = heap.collector() == CollectorKind.CONCURRENT;
    double oldShare =
        concurrent ? 1 : 1 - Math.min(1 / 3.0, (double) heap.youngSize() / heap.heapBytes());
    return Math.ceilDiv(heap.heapBytes() + (long) (missingBytes / oldShare), MIB) + 1;
  }

  private static void load(Mutator mutator, InputFile file, IntConsumer onObject, double share) {
    long objects = file.description().objects();
    long reachableBefore = mutator.reachable().count();
    try (RefTable refs = new RefTable(objects)) {
      new DumpLoader(mutator, file, refs).load(onObject, share);
    }
    long unreachable = objects - (mutator.reachable().count() - reachableBefore);
    mutator.report().count("loadedObjects", objects);
    mutator.report().count("unreachableObjects", unreachable);
    if (unreachable > 0) {
      mutator
          .report()
          .warn(
              String.format(
                  Locale.ROOT,
                  "%.1f%% of the dump's objects cannot be reached from the roots that it lists, and"
                      + " a full collection frees them; a JVM does not list all its own roots",
                  100.0 * unreachable / objects));
    }
  }
}
