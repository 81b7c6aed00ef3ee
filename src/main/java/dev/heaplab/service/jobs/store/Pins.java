package dev.heaplab.service.jobs.store;

import dev.heaplab.service.jobs.Job;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Keeps a job from being deleted while a list is half way through sending it. */
@Component
public final class Pins {
  private static final int STRIPES = 1024;

  /** A client that has stalled must not keep a job for ever. Its list is then cut off. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final List<ReentrantReadWriteLock> locks =
      Stream.generate(ReentrantReadWriteLock::new).limit(STRIPES).toList();

  private ReentrantReadWriteLock lockOf(String jobId) {
    return locks.get(Math.floorMod(jobId.hashCode(), STRIPES));
  }

  /** A stream of the one job, which is pinned until the same thread closes it. */
  public Stream<Job> pin(Job job) {
    Lock lock = lockOf(job.id()).readLock();
    lock.lock();
    return Stream.of(job).onClose(lock::unlock);
  }

  public void onceUnpinned(String jobId, Runnable deletion) {
    Lock lock = lockOf(jobId).writeLock();
    boolean locked = false;
    try {
      locked = lock.tryLock(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    try {
      deletion.run();
    } finally {
      if (locked) {
        lock.unlock();
      }
    }
  }
}
