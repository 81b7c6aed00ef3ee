package dev.heaplab.runtime;

import dev.heaplab.barrier.Barrier;
import dev.heaplab.barrier.HeapParts;
import dev.heaplab.inspect.HeapReader;
import dev.heaplab.memory.NativeMemory;
import dev.heaplab.metadata.HeapTables;
import dev.heaplab.plan.Collector;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.result.HeapMetrics;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.runtime.schedule.World;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A configured heap in off-heap memory. Any thread may use it: runs take turns, and a read during a
 * run stops the run at its next safepoint for as long as the read takes.
 */
public final class Simulation implements AutoCloseable {
  private final HeapConfig config;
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

  public Simulation(HeapConfig config) {
    this(config, UnaryOperator.identity());
  }

  /** For tests that break the barrier. */
  Simulation(HeapConfig config, UnaryOperator<Barrier> decorate) {
    this.config = config;
    HeapTables heap = HeapTables.of(config.layout(), config.blueprint().regions());
    Specializer<Barrier, HeapTables> code =
        new Specializer<>(Barrier.class, config.barrier().type(), HeapTables.class);
    for (Mode mode : Mode.values()) {
      barriers.put(mode, decorate.apply(code.create(RunKind.of(config, mode), heap)));
    }
    NativeMemory memory = new NativeMemory(config.offHeapBytes(), config.orderings());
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
      Run run = world.stopped(() -> begin(runConfig.on(config), control));
      run.execute(workload);
      return world.stopped(() -> end(run));
    } finally {
      currentControl = null;
      turn.unlock();
    }
  }

  private Run begin(RunConfig runConfig, RunControl control) {
    requireOpen();
    if (!runConfig.keepRoots()) {
      parts.roots().clear();
      kept.clear();
    }
    current = new Run(this, runConfig, control);
    return current;
  }

  private RunOutcome end(Run run) {
    current = null;
    try {
      return run.end();
    } finally {
      publishGauges();
    }
  }

  private void publishGauges() {
    meter.publishSpaces();
    meter.publishBotEntries();
  }

  /**
   * Reads the heap at a safepoint. The reader is good only inside the function.
   *
   * @throws HeapClosedException if the heap has been closed
   */
  public <T> T read(Function<HeapReader, T> reading) {
    return world.stopped(
        () -> {
          requireOpen();
          long start = System.nanoTime();
          try {
            return reading.apply(new HeapReader(collector, current != null));
          } finally {
            if (current != null) {
              current.observer().exclude(System.nanoTime() - start);
            }
          }
        });
  }

  /** Never waits for a run or touches the heap, and still answers once the heap is closed. */
  public HeapMetrics metrics() {
    return meter.snapshot();
  }

  private void requireOpen() {
    if (closing) {
      throw new HeapClosedException();
    }
  }

  /** Cancels the current run, waits for its threads and for readers, and then frees the memory. */
  @Override
  public void close() {
    closing = true;
    RunControl control = currentControl;
    if (control != null) {
      control.cancel();
    }
    turn.lock();
    try {
      world.stopped(
          () -> {
            collector.close();
            parts.memory().close();
            parts.roots().clear();
            kept.clear();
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
