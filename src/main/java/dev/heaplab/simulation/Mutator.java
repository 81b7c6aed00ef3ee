package dev.heaplab.simulation;

import dev.heaplab.collector.CollectionKind;
import dev.heaplab.collector.Collector;
import dev.heaplab.collector.ConcurrentMarking;
import dev.heaplab.collector.MutatorState;
import dev.heaplab.heap.Counters;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.RootSet;
import dev.heaplab.heap.Shapes;
import dev.heaplab.verify.Census;
import dev.heaplab.verify.HeapView;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * A workload's hands on the heap. Objects are refs, and {@link Refs#NULL} is null.
 *
 * <p>Collections happen only inside {@link #allocate}, {@link #poll}, {@link #collect} and the
 * methods of {@link #concurrentMarking}. Across those, a ref is good only if it is held in roots.
 */
public abstract class Mutator {
  /** Polls between two updates of the heap's live metrics. */
  private static final int POLLS_PER_PUBLICATION = 64;

  private final Run run;
  private final int index;
  private final MutatorState state;
  private int polls;
  private volatile double progress;

  Mutator(Run run, int index, MutatorState state) {
    this.run = run;
    this.index = index;
    this.state = state;
  }

  /** A new object whose slots are null. */
  public abstract int allocate(int shape);

  /**
   * As {@link #allocate}, but null where that would call the collector, or loop over more than two
   * slots. A loop that leaves on null has no call or loop in it, and compiles to tighter code
   * (docs/performance.md).
   */
  public abstract int allocateInBuffer(int shape);

  public abstract void storeField(int instance, int index, int value);

  public abstract void storeElement(int array, int index, int value);

  public abstract int loadField(int instance, int index);

  public abstract int loadElement(int array, int index);

  /** Stores into an object of either kind. */
  public final void store(int object, int slot, int value) {
    if (shapes().isReferenceArray(shapeOf(object))) {
      storeElement(object, slot, value);
    } else {
      storeField(object, slot, value);
    }
  }

  /** Loads from an object of either kind. */
  public final int load(int object, int slot) {
    return shapes().isReferenceArray(shapeOf(object))
        ? loadElement(object, slot)
        : loadField(object, slot);
  }

  final int allocateSlow(int shape) {
    poll(state.bytesSincePollWasSet() + shapes().sizeBytes(shape));
    return counted(run.collector().allocateSlow(state, shape), shape);
  }

  /** Allocates in the old space, or where that has no meaning, as usual; but never collects. */
  public final int allocateTenured(int shape) {
    return counted(run.collector().allocateTenured(state, shape), shape);
  }

  private int counted(long object, int shape) {
    Counters counters = state.participant.counters();
    counters.allocatedObjects++;
    counters.allocatedBytes += shapes().sizeBytes(shape);
    return Refs.of(object);
  }

  /** Lets readers and cancellation in. A loop that may not allocate must call this now and then. */
  public final void poll() {
    poll(0);
  }

  private void poll(long allocatedBytes) {
    if (++polls % POLLS_PER_PUBLICATION == 0) {
      run.publish(state.participant.counters());
    }
    run.scheduler().poll(index, allocatedBytes);
  }

  public final void collect(CollectionKind kind) {
    run.collector().collect(kind);
  }

  public final Optional<ConcurrentMarking> concurrentMarking() {
    return run.collector().concurrentMarking();
  }

  public final Collector.TenuredRoom tenuredRoom() {
    return run.collector().tenuredRoom();
  }

  public final HeapConfig heapConfig() {
    return run.heapConfig();
  }

  public final Shapes shapes() {
    return run.parts().heap().shapes();
  }

  public final int shapeOf(int object) {
    return Header.loadShape(run.parts().memory(), Refs.address(object));
  }

  public final CellView inspect(int object) {
    return CellView.of(HeapView.of(run.parts(), run.collector()), Refs.address(object));
  }

  /** What the roots reach now. */
  public final Census.Amount reachable() {
    AtomicReference<Census> census = new AtomicReference<>();
    run.scheduler()
        .stopTheWorld(
            () -> {
              run.collector().makeParsable();
              census.set(Census.ofReachable(HeapView.of(run.parts(), run.collector())));
            });
    return Objects.requireNonNull(Objects.requireNonNull(census.get()).reachable());
  }

  /** Roots stay when the run ends, until a run without {@code keepRoots}. */
  public final RootSet roots() {
    return run.parts().roots();
  }

  /** State that lives as long as the roots do, made on first use. */
  public final <T> T kept(Class<T> type, Supplier<T> create) {
    return type.cast(run.kept().computeIfAbsent(type, _ -> create.get()));
  }

  /** The run's seed for the first mutator, and the next numbers for the others. */
  public final long seed() {
    return run.config().seed() + index;
  }

  public final Report report() {
    return run.report();
  }

  /** Leaves what has happened so far out of the run's result and timing. For a lone mutator. */
  public final void restartMeasurement() {
    run.restartMeasurement();
  }

  public final void setProgress(long done, long total) {
    progress = total == 0 ? 1 : (double) done / total;
  }

  final double progress() {
    return progress;
  }
}
