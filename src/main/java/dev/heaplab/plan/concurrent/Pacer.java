package dev.heaplab.plan.concurrent;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Riptide's space-time scheduler, with work in place of time. The mutators' share of a cycle falls
 * from 70% to nothing as they use up the headroom, so each byte that they allocate puts them
 * further in debt to the markers than the one before.
 */
final class Pacer {
  private static final double MAX_MUTATOR_SHARE = 0.7;

  /** Work that the mutators may run ahead, so that they overlap markers that are just waking. */
  private static final double CREDIT_SHARE_OF_HEADROOM = 1 / 16.0;

  private final long headroomBytes;
  private final AtomicLong markerWork = new AtomicLong();
  private long allocatedBytes;
  private double owedWork;

  Pacer(long headroomBytes) {
    this.headroomBytes = Math.max(1, headroomBytes);
    owedWork = -CREDIT_SHARE_OF_HEADROOM * headroomBytes;
  }

  /** Charges for an allocation, and returns the work that must be done before it goes ahead. */
  synchronized double charge(long bytes) {
    allocatedBytes += bytes;
    double share = MAX_MUTATOR_SHARE * (1 - (double) allocatedBytes / headroomBytes);
    owedWork += share > 0 ? bytes * (1 - share) / share : Double.POSITIVE_INFINITY;
    return owedWork;
  }

  void addMarkerWork(long work) {
    markerWork.addAndGet(work);
  }

  boolean hasDone(double work) {
    return markerWork.get() >= work;
  }
}
