package dev.heaplab.runtime;

import static java.util.Objects.requireNonNull;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.space.MutatorState;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.SpaceUsage;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.inspect.CellView;
import dev.heaplab.runtime.inspect.Census;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a script or a loader may do to a heap, beyond the allocations and stores of a program. */
public final class HeapControls {
  private final Run run;
  private final Mutator mutator;
  private final MutatorState state;

  HeapControls(Run run, Mutator mutator, MutatorState state) {
    this.run = run;
    this.mutator = mutator;
    this.state = state;
  }

  public HeapConfig config() {
    return run.heapConfig();
  }

  public void collect(CollectionKind kind) {
    run.collector().collect(kind);
  }

  /** A program's {@code System.gc()}, which the heap's flags may change or disable. */
  public void systemGc() {
    run.collector().systemGc();
  }

  /** What the JVM does when its class metadata outgrows the threshold. */
  public void metadataThreshold() {
    run.collector().metadataThreshold();
  }

  public Optional<ConcurrentMarking> concurrentMarking() {
    return run.collector().concurrentMarking();
  }

  /** Allocates where long-lived objects are kept, and never collects. */
  public int allocateTenured(int shape) {
    return mutator.counted(run.collector().allocateTenured(state, shape), shape);
  }

  public Collector.TenuredRoom tenuredRoom() {
    return run.collector().tenuredRoom();
  }

  /** From now on the mutator takes buffers as large as the largest block. */
  public Bulk bulk() {
    state.mostBufferBytes = Bulk.MAX_BLOCK_BYTES;
    return new Bulk(run, state);
  }

  /** Tells a lone mutator of each moment of a collection, with the world stopped. */
  public void listen(Consumer<Moment> listener) {
    run.observer().listen(listener);
  }

  /** Whether a young collection copies an object's children right after it. */
  public boolean copiesDepthFirst() {
    return run.collector().copiesDepthFirst();
  }

  /** See {@link Collector#softRuleFollowsYoungPauses}. */
  public boolean softRuleFollowsYoungPauses() {
    return run.collector().softRuleFollowsYoungPauses();
  }

  /** In all spaces, live or dead. For a listener, or a lone mutator. */
  public long usedBytes() {
    return run.collector().spaces().stream().mapToLong(SpaceUsage::usedBytes).sum();
  }

  /** For a lone mutator. */
  public CellView inspect(int object) {
    return CellView.of(run.collector().view(), Refs.address(object));
  }

  /** What the roots reach now. */
  public Census.Amount reachable() {
    AtomicReference<Census> census = new AtomicReference<>();
    run.scheduler().stopTheWorld(() -> census.set(Census.ofReachable(run.collector().view())));
    return requireNonNull(requireNonNull(census.get()).reachable());
  }

  /** State that lives as long as the roots do, made on first use. */
  public <T> T kept(Class<T> type, Supplier<T> create) {
    return type.cast(run.kept().computeIfAbsent(type, _ -> create.get()));
  }

  /** Leaves what has happened so far out of the run's result and timing. For a lone mutator. */
  public void restartMeasurement() {
    run.restartMeasurement();
  }
}
