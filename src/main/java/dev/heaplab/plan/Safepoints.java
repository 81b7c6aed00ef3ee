package dev.heaplab.plan;

import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** How a collector controls the threads of a run. Only those threads call it. */
public interface Safepoints {
  /** Runs a pause on this thread once all others have stopped. Another pause may come first. */
  void stopTheWorld(Runnable pause);

  /** Whether markers work of their own accord, and not only inside {@link #awaitMarkers}. */
  boolean markersHaveThreads();

  /**
   * Has the workers of a pause each do their part, this thread being the first, and waits for all.
   * They work at once if {@link #markersHaveThreads}, and otherwise one after another.
   */
  void runWorkers(int count, IntConsumer work);

  /** Lets other threads on, for one that has found nothing to do so many times in a row. */
  void backOff(int attempt);

  /** Tells the markers that there is work. */
  void wakeMarkers();

  /** Holds this mutator back, at a safepoint, and lets the markers work until a condition holds. */
  void awaitMarkers(BooleanSupplier condition);

  /** Throws if the run has been cancelled or has failed. */
  void checkAborted();
}
