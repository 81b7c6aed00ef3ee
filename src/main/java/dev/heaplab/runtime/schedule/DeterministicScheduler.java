package dev.heaplab.runtime.schedule;

import dev.heaplab.plan.ConcurrentMarking;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One participant at a time, in an order drawn from the seed. A mutator is ordinary code with a
 * stack, so each has a thread, and they pass a baton. Markers work in steps, on the thread of the
 * mutator that waits for them.
 */
public final class DeterministicScheduler extends Scheduler {
  private static final int MAX_SLICE_BYTES = 64 << 10;
  private static final int MAX_OBJECTS_PER_STEP = 32;

  private final Optional<ConcurrentMarking> marking;
  private final int markers;
  private final SplittableRandom random;
  private final List<Semaphore> batons;
  private final List<Integer> unfinished;
  private long sliceBytesLeft;

  public DeterministicScheduler(World world, BooleanSupplier cancelled, Cast cast, long seed) {
    super(world, cancelled);
    marking = cast.marking();
    markers = cast.markers();
    random = new SplittableRandom(seed);
    batons = Stream.generate(() -> new Semaphore(0)).limit(cast.mutators()).toList();
    unfinished = new ArrayList<>(IntStream.range(0, cast.mutators()).boxed().toList());
  }

  @Override
  public void withMarkers(Runnable work) {
    work.run();
  }

  @Override
  public void runMutators(int count, IntConsumer body) {
    batons.getFirst().release();
    IntConsumer inTurn =
        index -> {
          batons.get(index).acquireUninterruptibly();
          participate(() -> body.accept(index));
          leaveTheRota(index);
        };
    fork("mutator", 1, count, inTurn, () -> inTurn.accept(0));
  }

  private synchronized void leaveTheRota(int index) {
    unfinished.remove(Integer.valueOf(index));
    if (isAborted()) {
      // Order no longer matters, and a thread that failed to start could never pass the baton on.
      batons.forEach(Semaphore::release);
    } else if (!unfinished.isEmpty()) {
      batons.get(drawMutator()).release();
    }
  }

  private int drawMutator() {
    sliceBytesLeft = random.nextInt(MAX_SLICE_BYTES);
    return unfinished.get(random.nextInt(unfinished.size()));
  }

  @Override
  public void poll(int mutatorIndex, long allocatedBytes) {
    world.poll();
    checkAborted();
    sliceBytesLeft -= allocatedBytes;
    if (sliceBytesLeft < 0 && unfinished.size() > 1) {
      int next = drawMutator();
      block(
          () -> {
            batons.get(next).release();
            batons.get(mutatorIndex).acquireUninterruptibly();
          });
    }
  }

  @Override
  public boolean markersHaveThreads() {
    return false;
  }

  @Override
  public void runWorkers(int count, IntConsumer work) {
    IntStream.range(0, count).forEach(work);
  }

  @Override
  public void backOff(int attempt) {
    // No other thread is running.
  }

  @Override
  public void wakeMarkers() {
    // They only ever run inside awaitMarkers.
  }

  @Override
  public void awaitMarkers(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      marking
          .orElseThrow()
          .markerStep(random.nextInt(markers), 1 + random.nextInt(MAX_OBJECTS_PER_STEP));
      world.poll();
      checkAborted();
    }
  }
}
