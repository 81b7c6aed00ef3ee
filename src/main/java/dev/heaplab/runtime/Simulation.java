package dev.heaplab.runtime;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.HeapMetrics;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.schedule.World;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A configured heap in off-heap memory. Any thread may use it: runs take turns, and a read during a
 * run stops the run at its next safepoint for as long as the read takes.
 */
public final class Simulation implements AutoCloseable {
  /** How long a cancelled run's collection may take to finish before the heap is given up. */
  private static final Executor AFTER_GRACE =
      CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS);

  private final HeapConfig config;
  private final Workspace workspace;
  private final ReentrantLock census = new ReentrantLock();
  private final HeapParts parts;
  private final Collector collector;
  private final HeapMeter meter;
  private final Map<Mode, Barrier> barriers = new EnumMap<>(Mode.class);
  private final World world = new World();
  private final ReentrantLock turn = new ReentrantLock(true);
  private final Map<Class<?>, Object> kept = new ConcurrentHashMap<>();
  private volatile boolean closing;
  private volatile @Nullable RunControl currentControl;

  /** Changed and read with the world stopped. */
  private @Nullable Run current;

  /** Of the idle heap, until the next run. */
  private volatile HeapReader.@Nullable Stats stats;

  public Simulation(HeapConfig config) {
    this(config, Workspace.Lender.UNLIMITED);
  }

  public Simulation(HeapConfig config, Workspace.Lender lender) {
    this(config, lender, true, UnaryOperator.identity());
  }

  /**
   * A heap whose counts alone will be read. Any other has its pages touched beforehand if its size
   * is fixed, so that no fault falls into a run's times; for a short run that is most of the cost.
   */
  public static Simulation untimed(HeapConfig config, Workspace.Lender lender) {
    return new Simulation(config, lender, false, UnaryOperator.identity());
  }

  /** For tests that break the barrier. */
  Simulation(HeapConfig config, UnaryOperator<Barrier> decorate) {
    this(config, Workspace.Lender.UNLIMITED, true, decorate);
  }

  private Simulation(
      HeapConfig config, Workspace.Lender lender, boolean timed, UnaryOperator<Barrier> decorate) {
    workspace = new Workspace(lender);
    this.config = config;
    HeapTables heap = HeapTables.of(config.layout(), config.blueprint().regions());
    Specializer<Barrier, HeapTables> code =
        new Specializer<>(Barrier.class, config.barrier().type(), HeapTables.class);
    for (Mode mode : Mode.values()) {
      barriers.put(mode, decorate.apply(code.create(RunKind.of(config, mode), heap)));
    }
    long totalBytes = config.layout().totalBytes();
    NativeMemory memory =
        timed && config.offHeapBytes() == totalBytes
            ? new NativeMemory(totalBytes, config.orderings())
            : NativeMemory.sparse(totalBytes, config.offHeapBytes(), config.orderings());
    parts = HeapParts.of(heap, memory, config.barrier(), List.copyOf(barriers.values()));
    collector = config.blueprint().collector().apply(parts);
    meter = new HeapMeter(parts, collector, config.counters());
    publishGauges();
  }

  public HeapConfig config() {
    return config;
  }

  /**
   * Runs a workload on this thread and, if it needs more, on new ones.
   *
   * @throws HeapClosedException if the heap has been closed
   */
  public RunOutcome run(Workload workload, RunConfig runConfig, RunControl control) {
    turn.lock();
    try {
      currentControl = control;
      // What earlier jobs have left is worth waiting for; a cancelled run's own objects are not.
      if (!runConfig.keepRoots()) {
        control.onCancel(() -> AFTER_GRACE.execute(() -> abandonUnder(control)));
      }
      return workspace.call(
          () -> {
            Run run = world.stopped(() -> begin(workload, runConfig.on(config), control));
            run.execute();
            return world.stopped(() -> end(run));
          });
    } finally {
      endTurn();
      turn.unlock();
    }
  }

  private synchronized void abandonUnder(RunControl control) {
    if (control.equals(currentControl)) {
      parts.memory().setAbandoned(true);
    }
  }

  private synchronized void endTurn() {
    currentControl = null;
    parts.memory().setAbandoned(closing);
  }

  /** Whether work stopped half way through a change. Such a heap can only be closed. */
  public boolean isBroken() {
    return parts.memory().wasCutShort() || workspace.wasDisrupted();
  }

  private Run begin(Workload workload, RunConfig runConfig, RunControl control) {
    requireOpen();
    stats = null;
    if (!runConfig.keepRoots()) {
      parts.roots().clear();
      workspace.setJavaHeapBytes(0);
      kept.clear();
    }
    current = new Run(this, workload, runConfig, control);
    return current;
  }

  private RunOutcome end(Run run) {
    current = null;
    try {
      return run.end();
    } finally {
      if (!isBroken()) {
        publishGauges();
      }
    }
  }

  private void publishGauges() {
    meter.publishSpaces();
    meter.publishBotEntries();
  }

  /**
   * Reads the heap: beside other readers if it is idle, and otherwise at a safepoint. The reader is
   * good only inside the function.
   *
   * @throws HeapClosedException if the heap has been closed
   */
  public <T> T read(Function<HeapReader, T> reading) {
    return world
        .inside(() -> current == null ? Optional.of(readNow(reading)) : Optional.<T>empty())
        .orElseGet(() -> world.stopped(() -> readNow(reading)));
  }

  private <T> T readNow(Function<HeapReader, T> reading) {
    requireOpen();
    long start = System.nanoTime();
    // Its own, so that a refusal does not count against the heap.
    try (Workspace scratch = new Workspace(workspace.lender().withoutWaiting())) {
      return scratch.call(() -> reading.apply(new HeapReader(collector, current != null)));
    } catch (CancellationException _) {
      throw new HeapClosedException();
    } finally {
      if (current != null) {
        current.observer().exclude(System.nanoTime() - start);
      }
    }
  }

  /** The census walks the whole heap, so callers take turns, and an idle heap's is made once. */
  public HeapReader.Stats stats() {
    census.lock();
    try {
      return read(
          reader -> {
            HeapReader.Stats known = Objects.requireNonNullElseGet(stats, reader::stats);
            stats = known.reachable() == null ? null : known;
            return known;
          });
    } finally {
      census.unlock();
    }
  }

  /** Never waits for a run or touches the heap, and still answers once the heap is closed. */
  public HeapMetrics metrics() {
    return meter.snapshot();
  }

  private void requireOpen() {
    if (closing || isBroken()) {
      throw new HeapClosedException();
    }
  }

  /** Tells the current run and any readers to stop where they are. */
  public synchronized void beginClosing() {
    closing = true;
    parts.memory().setAbandoned(true);
    RunControl control = currentControl;
    if (control != null) {
      control.cancel();
    }
  }

  /** Cancels the current run, waits for its threads and for readers, and then frees the memory. */
  @Override
  public void close() {
    beginClosing();
    turn.lock();
    try {
      world.stopped(
          () -> {
            collector.close();
            parts.memory().close();
            parts.roots().clear();
            kept.clear();
            workspace.close();
            return this;
          });
    } finally {
      turn.unlock();
    }
  }

  Barrier barrier(Mode mode) {
    return Objects.requireNonNull(barriers.get(mode));
  }

  HeapParts parts() {
    return parts;
  }

  Collector collector() {
    return collector;
  }

  HeapMeter meter() {
    return meter;
  }

  World world() {
    return world;
  }

  Map<Class<?>, Object> kept() {
    return kept;
  }
}
