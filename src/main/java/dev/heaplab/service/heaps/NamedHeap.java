package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.HeapClosedException;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.JobOutcome;
import dev.heaplab.service.jobs.pool.WorkerPool;
import dev.heaplab.service.jobs.run.Attempt;
import dev.heaplab.service.metrics.HeapSeries;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A named heap's contents, and the thread that runs its jobs one at a time. */
public final class NamedHeap {
  private final HeapStore.Stored stored;
  private final HeapDefinition definition;
  private volatile @Nullable Instant resetAt;
  private final WorkerPool pool;
  private final HeapSeries metrics;
  private final ThreadPoolExecutor lane;

  /** Jobs and readers share it. Freeing the memory takes it alone. */
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();

  private @Nullable Contents contents;
  private volatile boolean closed;
  private volatile BooleanSupplier jobMayWait = () -> false;
  private volatile long lastUsedNanos = System.nanoTime();

  private record Contents(
      Simulation simulation, WorkerPool.Lease memory, HeapSeries.Watch meters) {}

  NamedHeap(
      HeapStore.Stored stored,
      HeapDefinition definition,
      @Nullable Instant resetAt,
      WorkerPool pool,
      HeapSeries metrics) {
    this.stored = stored;
    this.definition = definition;
    this.resetAt = resetAt;
    this.pool = pool;
    this.metrics = metrics;
    // One waiting pass is enough, since each pass runs every job that it finds.
    this.lane =
        new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(1),
            Thread.ofPlatform().name("heaplab-heap-" + stored.name()).factory(),
            new ThreadPoolExecutor.DiscardPolicy());
  }

  public String id() {
    return stored.id();
  }

  public String name() {
    return stored.name();
  }

  public HeapConfig config() {
    return definition.config();
  }

  public List<String> warnings() {
    return definition.warnings();
  }

  /** Runs a job's work, and empties the heap if that had to leave it unsound. */
  public JobOutcome run(Attempt attempt, Function<Simulation, JobOutcome> work) {
    jobMayWait = () -> !attempt.isStopped();
    try {
      return use(
          simulation -> {
            JobOutcome outcome = work.apply(simulation);
            return simulation.isBroken()
                ? outcome.warning(
                    "The run was cut off in the middle of its work on the heap, so the heap has"
                        + " been emptied")
                : outcome;
          });
    } finally {
      renewIfBroken();
    }
  }

  <T> T read(Function<Simulation, T> reading) {
    while (true) {
      try {
        return use(reading);
      } catch (HeapClosedException _) {
        renewIfBroken();
      }
    }
  }

  private void renewIfBroken() {
    if (isBroken()) {
      inUse.writeLock().lock();
      try {
        renew();
      } finally {
        inUse.writeLock().unlock();
      }
    }
  }

  private synchronized boolean isBroken() {
    return contents != null && contents.simulation().isBroken();
  }

  /** Keeps the heap's share of the budget, which another might otherwise take. */
  private synchronized void renew() {
    if (contents != null && isBroken() && !closed) {
      WorkerPool.Lease memory = contents.memory();
      contents.meters().close();
      contents.simulation().close();
      contents = null;
      resetAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      fill(memory);
    }
  }

  /** Calls {@code action} with the simulation, which stays open until it returns. */
  private <T> T use(Function<Simulation, T> action) {
    inUse.readLock().lock();
    try {
      return action.apply(allocate());
    } finally {
      touch();
      inUse.readLock().unlock();
    }
  }

  /** Takes the heap's memory, if it has none yet: after a restart, the budget may be too small. */
  synchronized Simulation allocate() {
    if (closed) {
      throw Refusal.notFound("heap", name());
    }
    if (contents == null) {
      fill(pool.reserveForHeap(config().offHeapBytes()));
    }
    return Objects.requireNonNull(contents).simulation();
  }

  private void fill(WorkerPool.Lease memory) {
    try {
      Simulation simulation =
          new Simulation(config(), pool.lender(true, () -> jobMayWait.getAsBoolean()));
      contents = new Contents(simulation, memory, metrics.watch(name(), simulation));
    } catch (OutOfMemoryError _) {
      throw Refusal.budgetSpent(
          "The machine has no "
              + Refusal.size(config().offHeapBytes())
              + " to spare; lower size or heaplab.memory-budget");
    } finally {
      if (contents == null) {
        memory.close();
      }
    }
  }

  void runJobs(Runnable pass) {
    lane.execute(pass);
  }

  void touch() {
    lastUsedNanos = System.nanoTime();
  }

  boolean isIdlePastItsTtl() {
    Integer ttl = definition.naming().idleTtlSeconds();
    return ttl != null && System.nanoTime() - lastUsedNanos > TimeUnit.SECONDS.toNanos(ttl);
  }

  synchronized void refuseNewWork() {
    closed = true;
    if (contents != null) {
      contents.simulation().beginClosing();
    }
  }

  boolean isClosed() {
    return closed;
  }

  /** Stops the running job, waits for it and for any readers, and only then frees the memory. */
  void close() {
    refuseNewWork();
    lane.close();
    inUse.writeLock().lock();
    try {
      free();
    } finally {
      inUse.writeLock().unlock();
    }
  }

  private synchronized void free() {
    if (contents != null) {
      contents.meters().close();
      contents.simulation().close();
      contents.memory().close();
      contents = null;
    }
  }

  ObjectNode view() {
    ObjectNode view = Json.object().put("name", name()).setAll(definition.echo());
    view.put("idleTtlSeconds", definition.naming().idleTtlSeconds())
        .put("offHeapBytes", config().offHeapBytes());
    view.set("warnings", Json.tree(warnings()));
    view.set("createdAt", Json.tree(stored.createdAt()));
    return view.set("resetAt", Json.tree(resetAt));
  }
}
