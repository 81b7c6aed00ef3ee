package dev.heaplab.runtime.schedule;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.plan.ConcurrentMarking;
import dev.heaplab.plan.Safepoints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the participants of one run. The calling thread is the first mutator. The first failure of
 * any thread ends the run: every other thread throws at its next safepoint, before it touches the
 * heap.
 */
public abstract class Scheduler implements Safepoints {
  /** Whom a scheduler has to run. */
  public record Cast(int mutators, int markers, Optional<ConcurrentMarking> marking) {}

  final World world;
  private final BooleanSupplier cancelled;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  Scheduler(World world, BooleanSupplier cancelled) {
    this.world = world;
    this.cancelled = cancelled;
  }

  /** A mutator's safepoint, reached after it has allocated so many bytes. */
  public abstract void poll(int mutatorIndex, long allocatedBytes);

  /**
   * Runs {@code body} for each mutator, and returns when all have ended. Called outside the world.
   */
  public abstract void runMutators(int count, IntConsumer body);

  /** Runs {@code work} with the markers at hand. Called outside the world. */
  public abstract void withMarkers(Runnable work);

  /** Runs work on the heap, and keeps what it throws. */
  public final void participate(Runnable work) {
    world.enter();
    try {
      checkAborted();
      work.run();
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    } finally {
      world.leave();
    }
  }

  @Override
  public final void stopTheWorld(Runnable pause) {
    world.pause(
        () -> {
          try {
            checkAborted();
            pause.run();
          } catch (RuntimeException | Error e) {
            // Before the others resume, so that none goes on with a collection half done.
            failure.compareAndSet(null, e);
            throw e;
          }
        });
  }

  /** Waits outside the world, where pauses need not wait for this thread. */
  final void block(Runnable wait) {
    world.leave();
    try {
      wait.run();
    } finally {
      world.enter();
    }
    checkAborted();
  }

  @Override
  public final void checkAborted() {
    if (isAborted()) {
      throw new CancellationException();
    }
  }

  final boolean isAborted() {
    return cancelled.getAsBoolean() || failure.get() != null;
  }

  public final @Nullable Throwable failure() {
    return failure.get();
  }

  /**
   * Runs {@code own} while a platform thread runs each of the tasks {@code from..to}, then joins
   * them.
   */
  final void fork(String name, int from, int to, IntConsumer task, Runnable own) {
    List<CompletableFuture<?>> threads = new ArrayList<>();
    try {
      for (int i = from; i < to; i++) {
        int index = i;
        Thread.Builder thread = Thread.ofPlatform().daemon().name("heaplab-" + name + "-" + index);
        threads.add(
            CompletableFuture.runAsync(Workspace.carry(() -> task.accept(index)), thread::start));
      }
    } catch (OutOfMemoryError noThread) {
      failure.compareAndSet(null, noThread);
    }
    try {
      own.run();
    } finally {
      // Not interruptible: the heap must not be freed under a thread that is still running.
      threads.forEach(CompletableFuture::join);
    }
  }
}
