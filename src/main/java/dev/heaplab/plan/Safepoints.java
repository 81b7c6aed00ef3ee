package dev.heaplab.plan;

import java.util.function.BooleanSupplier;

/** How a collector controls the threads of a run. Only those threads call it. */
public interface Safepoints {
  /** Runs a pause on this thread once all others have stopped. Another pause may come first. */
  void stopTheWorld(Runnable pause);

  /** Tells the markers that a cycle has begun. */
  void wakeMarkers();

  /** Holds this mutator back, at a safepoint, and lets the markers work until a condition holds. */
  void awaitMarkers(BooleanSupplier condition);

  /** Throws if the run has been cancelled or has failed. */
  void checkAborted();
}
