package dev.heaplab.runtime.schedule;

import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Safepoints as a fair read-write lock. A thread holds the shared side while it may touch the heap,
 * and lets go of it at polls; a pause or a reader takes the exclusive side. The lock's own ordering
 * is what publishes a pause's plain stores to the threads that resume.
 */
public final class World {
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);

  void enter() {
    lock.readLock().lock();
  }

  void leave() {
    lock.readLock().unlock();
  }

  /** Stops here if anyone is waiting for the world. */
  void poll() {
    if (lock.hasQueuedThreads()) {
      leave();
      enter();
    }
  }

  /** For a thread that has entered. It is inside again before any other pause can begin. */
  void pause(Runnable work) {
    leave();
    lock.writeLock().lock();
    try {
      work.run();
    } finally {
      enter();
      lock.writeLock().unlock();
    }
  }

  /** For a thread outside the run, which shares the heap with whoever else is inside. */
  public <T> T inside(Supplier<T> work) {
    enter();
    try {
      return work.get();
    } finally {
      leave();
    }
  }

  /** For a thread outside the run. */
  public <T> T stopped(Supplier<T> work) {
    lock.writeLock().lock();
    try {
      return work.get();
    } finally {
      lock.writeLock().unlock();
    }
  }
}
