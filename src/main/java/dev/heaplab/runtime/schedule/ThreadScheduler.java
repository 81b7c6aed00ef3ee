package dev.heaplab.runtime.schedule;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.plan.ConcurrentMarking;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** A platform thread for each mutator and marker, all running at once. */
public final class ThreadScheduler extends Scheduler {
  private static final int OBJECTS_PER_STEP = 128;

  /**
   * A thread with nothing to do yields this often before it sleeps, as work often comes at once.
   */
  private static final int YIELDS_BEFORE_SLEEP = 16;

  private static final long SLEEP_NANOS = 50_000;

  private final Optional<ConcurrentMarking> marking;
  private final List<Semaphore> alarms;
  private volatile boolean mutatorsDone;

  /** Kept from pause to pause, since starting a thread takes as long as a short pause. */
  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("heaplab-worker-", 1).factory());

  public ThreadScheduler(World world, BooleanSupplier cancelled, Cast cast) {
    super(world, cancelled);
    marking = cast.marking();
    alarms =
        Stream.generate(() -> new Semaphore(0))
            .limit(marking.isPresent() ? cast.markers() : 0)
            .toList();
  }

  @Override
  public void withMarkers(Runnable work) {
    fork(
        "marker",
        0,
        alarms.size(),
        index -> participate(() -> mark(index)),
        () -> {
          try {
            work.run();
          } finally {
            mutatorsDone = true;
            workers.close();
            wakeMarkers();
          }
        });
  }

  private void mark(int index) {
    ConcurrentMarking cycle = marking.orElseThrow();
    int idleSteps = 0;
    while (!mutatorsDone) {
      if (cycle.refine(index) || cycle.markerStep(index, OBJECTS_PER_STEP)) {
        idleSteps = 0;
        world.poll();
        checkAborted();
      } else if (!cycle.needsMarkers()) {
        block(alarms.get(index)::acquireUninterruptibly);
      } else {
        int attempt = idleSteps++;
        block(() -> backOff(attempt));
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // only speed depends on it, when threads outnumber cores
  @Override
  public void backOff(int attempt) {
    if (attempt < YIELDS_BEFORE_SLEEP) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(SLEEP_NANOS);
    }
  }

  @Override
  public void runMutators(int count, IntConsumer body) {
    IntConsumer mutator = index -> participate(() -> body.accept(index));
    fork("mutator", 1, count, mutator, () -> mutator.accept(0));
  }

  @Override
  public void poll(int mutatorIndex, long allocatedBytes) {
    world.poll();
    checkAborted();
  }

  @Override
  public boolean markersHaveThreads() {
    return true;
  }

  @Override
  public void runWorkers(int count, IntConsumer work) {
    List<CompletableFuture<?>> parts = new ArrayList<>();
    // Workers wait for each other, so none may begin unless each has a thread.
    CompletableFuture<Boolean> staffed = new CompletableFuture<>();
    try {
      for (int i = 1; i < count; i++) {
        int index = i;
        Runnable part =
            () -> {
              if (staffed.join()) {
                work.accept(index);
              }
            };
        parts.add(CompletableFuture.runAsync(Workspace.carry(part), workers));
      }
      staffed.complete(true);
      work.accept(0);
    } finally {
      staffed.complete(false);
      // Not interruptible: the pause must not end under a worker that is still copying.
      parts.forEach(part -> part.exceptionally(_ -> null).join());
    }
    for (CompletableFuture<?> part : parts) {
      if (part.isCompletedExceptionally()) {
        throw part.exceptionNow() instanceof RuntimeException failure
            ? failure
            : new IllegalStateException(part.exceptionNow());
      }
    }
  }

  @Override
  public void wakeMarkers() {
    alarms.forEach(Semaphore::release);
  }

  @Override
  public void awaitMarkers(BooleanSupplier condition) {
    if (!condition.getAsBoolean()) {
      block(
          () -> {
            for (int attempt = 0; !condition.getAsBoolean() && !isAborted(); attempt++) {
              backOff(attempt);
            }
          });
    }
  }
}
