package dev.heaplab.workload.dump;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.hprof.HprofFormat;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.HeapControls;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.RunConfig;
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
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Loads an uploaded HPROF heap dump, and may then allocate and store on its graph. */
public record HeapDump(String input, @Nullable Churn churn) implements WorkloadSpec {
  private static final int MIB = 1 << 20;

  /**
   * Work on the loaded graph. The run's counts and times are then those of this work alone.
   *
   * @param storesPerMiB reference stores into the graph, for each MiB allocated
   * @param locality the probability that a store goes to the slot after the last, and not to any
   */
  public record Churn(
      @ByteSize Long allocateBytes, Double storesPerMiB, @Help("From 0 to 1") Double locality) {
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
  public Optional<NeededInput> neededInput() {
    return Optional.of(new NeededInput(input, HprofFormat.NAME));
  }

  @Override
  public void validate(HeapConfig heap, RunConfig run) {
    Fields.requireLoneMutator("heap_dump", run);
  }

  @Override
  public long loaderBytes(InputDescription description) {
    long objects = description.contents(HprofFormat.Survey.class).objects();
    return RefTable.bytesFor(objects);
  }

  @Override
  public Workload prepare(WorkloadContext context) {
    InputFile file = context.requireInput();
    return mutator -> {
      HprofFormat.Survey dump = survey(file);
      dump.warnings().forEach(mutator.report()::warn);
      if (churn == null) {
        load(mutator, file, dump, _ -> {}, 1);
        return;
      }
      mutator.report().warn(Assumptions.lifetimes("churn"));
      try (ChurnGraph graph = new ChurnGraph(mutator)) {
        load(mutator, file, dump, graph::add, 0.5);
        MutatorProgram.run(DumpChurn.class, mutator, new ChurnJob(churn, graph, 0.5));
      }
    };
  }

  /** A stored survey that is out of date is made again. */
  private static HprofFormat.Survey survey(InputFile file) {
    AtomicReference<HprofFormat.Survey> survey =
        new AtomicReference<>(file.description().contents(HprofFormat.Survey.class));
    if (requireNonNull(survey.get()).dumps() == null) {
      file.read(bytes -> survey.set(new HprofFormat().describe(bytes)));
    }
    return requireNonNull(survey.get());
  }

  /** Returns whether the dump may need room that is meant for young objects. */
  private static boolean makeRoom(HeapControls heap, HprofFormat.Survey dump) {
    HeapLayout layout = heap.config().layout();
    long objectBytes = layout.compactHeaders() ? dump.compactObjectBytes() : dump.objectBytes();
    Collector.TenuredRoom room = heap.tenuredRoom();
    if (objectBytes > room.whenEmptyBytes()) {
      throw new SimulatedOutOfMemoryException(
          "the dump's objects take %d bytes, and the heap has room for %d; a size of %dm would hold them, and churn needs more"
              .formatted(
                  objectBytes,
                  room.whenEmptyBytes(),
                  sizeThatHolds(objectBytes, room.whenEmptyBytes(), layout.heapBytes())));
    }
    long youngBytes = heap.config().youngSpaceBytes();
    if (objectBytes > room.nowBytes() - youngBytes && room.nowBytes() < room.whenEmptyBytes()) {
      heap.collect(CollectionKind.FULL);
    }
    return youngBytes > 0 && objectBytes > heap.tenuredRoom().nowBytes() - youngBytes;
  }

  /** In MiB. The rest of the heap may keep its share, as with a ratio, or only its size. */
  private static long sizeThatHolds(long objectBytes, long roomBytes, long heapBytes) {
    double share = (double) Math.max(1, roomBytes) / heapBytes;
    return (long) Math.ceil(objectBytes / share / MIB) + 1;
  }

  private static void load(
      Mutator mutator,
      InputFile file,
      HprofFormat.Survey dump,
      IntConsumer onObject,
      double share) {
    boolean crowded = makeRoom(mutator.controls(), dump);
    long objects = dump.objects();
    long reachableBefore = mutator.controls().reachable().count();
    try (RefTable refs = new RefTable(objects)) {
      new DumpLoader(mutator, file, requireNonNull(dump.dumps()), refs)
          .load(onObject, crowded, share);
    }
    if (crowded) {
      mutator
          .report()
          .warn(
              "the dump is near the old generation's size or above it. What does not fit there is"
                  + " loaded into the young one, and which objects those are is assumed, because a"
                  + " dump has no ages");
    }
    long unreachable = objects - (mutator.controls().reachable().count() - reachableBefore);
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

  /** Registers this workload. */
  public static final class Type extends WorkloadType {
    public Type() {
      super(
          "heap_dump",
          "Loads a heap dump, and may allocate and store on its graph.",
          new HeapDump("", new Churn(null, null, null)));
    }
  }
}
