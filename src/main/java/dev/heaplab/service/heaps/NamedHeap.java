package dev.heaplab.service.heaps;

import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.service.api.Json;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.service.jobs.WorkerPool;
import dev.heaplab.service.metrics.HeapSeries;
import java.time.Instant;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A named heap's contents, and the thread that runs its jobs one at a time. */
public final class NamedHeap {
  private final HeapStore.Stored stored;
  private final HeapRequest request;
  private final @Nullable Instant resetAt;
  private final WorkerPool pool;
  private final HeapSeries metrics;
  private final ThreadPoolExecutor lane;

  /** Jobs and readers share it. Freeing the memory takes it alone. */
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();

  private @Nullable Contents contents;
  private volatile boolean closed;
  private volatile long lastUsedNanos = System.nanoTime();

  private record Contents(
      Simulation simulation, WorkerPool.Lease memory, HeapSeries.Watch meters) {}

  NamedHeap(
      HeapStore.Stored stored,
      HeapRequest request,
      @Nullable Instant resetAt,
      WorkerPool pool,
      HeapSeries metrics) {
    this.stored = stored;
    this.request = request;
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
    return request.config();
  }

  /** Calls {@code action} with the simulation, which stays open until it returns. */
  public <T> T use(Function<Simulation, T> action) {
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
      WorkerPool.Lease memory = pool.reserveForHeap(config().offHeapBytes());
      try {
        Simulation simulation = new Simulation(config());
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
    return contents.simulation();
  }

  void runJobs(Runnable pass) {
    lane.execute(pass);
  }

  void touch() {
    lastUsedNanos = System.nanoTime();
  }

  boolean isIdlePastItsTtl() {
    Integer ttl = request.naming().idleTtlSeconds();
    return ttl != null && System.nanoTime() - lastUsedNanos > TimeUnit.SECONDS.toNanos(ttl);
  }

  void refuseNewWork() {
    closed = true;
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
    ObjectNode view = Json.object().put("name", name()).setAll(HeapSettings.echo(config()));
    view.put("idleTtlSeconds", request.naming().idleTtlSeconds())
        .put("offHeapBytes", config().offHeapBytes());
    view.set("warnings", Json.tree(config().warnings()));
    view.set("createdAt", Json.tree(stored.createdAt()));
    return view.set("resetAt", Json.tree(resetAt));
  }
}
