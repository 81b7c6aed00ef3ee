package dev.heaplab.service.jobs.pool;

import dev.heaplab.heap.memory.WorkspaceSpentException;
import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Refusal;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Shares out this instance's workers and its off-heap budget.
 *
 * <p>Jobs are admitted strictly in line, so that small ones cannot starve a large one, and
 * interactive jobs stand ahead of a sweep's. The exception is a job that named heaps leave no room
 * for: they may stay for ever, so it holds nobody up.
 */
@Component
public final class WorkerPool {
  /** How long a job waits for a named heap to go before it gives up its place. */
  private static final long PATIENCE_NANOS = Duration.ofMillis(500).toNanos();

  private static final long STOP_POLL_MILLIS = 50;

  private final int workers;
  private final long budgetBytes;
  private final TreeSet<Waiter> line =
      new TreeSet<>(Comparator.comparing(Waiter::background).thenComparingLong(Waiter::arrival));
  private long arrivals;
  private int busyWorkers;
  private long jobBytes;
  private long heapBytes;
  private int runningJobs;
  private int jobsAwaitingLoans;

  private record Waiter(boolean background, long arrival, int workers, long bytes) {}

  /** Workers or memory, held until closed. */
  public interface Lease extends AutoCloseable {
    @Override
    void close();
  }

  @Autowired
  WorkerPool(Settings settings) {
    this(settings.workerCount(), settings.memoryBudgetBytes());
  }

  WorkerPool(int workers, long budgetBytes) {
    this.workers = workers;
    this.budgetBytes = budgetBytes;
  }

  /** Refuses what would not fit even in an idle service. */
  public void requireCanEverFit(String what, long bytes) {
    if (bytes > budgetBytes) {
      throw Refusal.budgetSpent(
          "%s needs %s of memory with its side tables, but the whole budget is %s (heaplab.memory-budget); lower size"
              .formatted(what, Refusal.size(bytes), Refusal.size(budgetBytes)));
    }
  }

  /** Sets memory aside for a named heap now, or refuses. */
  public synchronized Lease reserveForHeap(long bytes) {
    requireCanEverFit("This heap", bytes);
    if (bytes > budgetBytes - usedBytes()) {
      throw Refusal.budgetSpent(
          ("This heap needs %s of memory with its side tables, but heaps hold %s and running jobs"
                  + " %s of the %s budget (heaplab.memory-budget); lower size or delete a heap")
              .formatted(
                  Refusal.size(bytes),
                  Refusal.size(heapBytes),
                  Refusal.size(jobBytes),
                  Refusal.size(budgetBytes)));
    }
    heapBytes += bytes;
    notifyAll();
    return () -> release(0, 0, bytes);
  }

  /**
   * Waits for the job's turn. Gives nothing if it is stopped or dismissed, or if named heaps leave
   * no room.
   */
  public synchronized Optional<Lease> admit(
      Demand demand, boolean background, BooleanSupplier stopped) throws InterruptedException {
    Waiter me =
        new Waiter(
            background, arrivals++, Math.clamp(demand.workers(), 1, workers), demand.bytes());
    long arrivedNanos = System.nanoTime();
    line.add(me);
    try {
      while (!stopped.getAsBoolean() && line.contains(me)) {
        if (isNext(me)
            && jobsAwaitingLoans == 0
            && busyWorkers + me.workers() <= workers
            && me.bytes() <= budgetBytes - usedBytes()) {
          busyWorkers += me.workers();
          runningJobs++;
          jobBytes += me.bytes();
          return Optional.of(() -> release(me.workers(), me.bytes(), 0));
        }
        if (!fitsBesideHeaps(me) && System.nanoTime() - arrivedNanos > PATIENCE_NANOS) {
          break;
        }
        wait(STOP_POLL_MILLIS);
      }
      return Optional.empty();
    } finally {
      line.remove(me);
      notifyAll();
    }
  }

  /**
   * For the work lists and tables of one heap.
   *
   * @param named whether the heap outlasts its jobs, and so may keep what it borrows
   * @param mayWait whether a job is at work on it that has not been told to stop
   */
  public Loans lender(boolean named, BooleanSupplier mayWait) {
    return new Loans(this, named, mayWait);
  }

  /** Waits only while another job is getting on, and so will give its memory back. */
  synchronized void lend(
      long bytes, boolean named, BooleanSupplier mayWait, Runnable ifCrowdedOut) {
    jobsAwaitingLoans++;
    try {
      while (bytes > budgetBytes - usedBytes()) {
        if (!mayWait.getAsBoolean() || jobsAwaitingLoans >= runningJobs) {
          if (runningJobs > 1) {
            ifCrowdedOut.run();
          }
          throw new WorkspaceSpentException(
              ("Work lists and tables beside the heap need %s more, but %s of the %s budget is left"
                      + " (heaplab.memory-budget); lower size, do without verify, or delete a heap")
                  .formatted(
                      Refusal.size(bytes),
                      Refusal.size(budgetBytes - usedBytes()),
                      Refusal.size(budgetBytes)));
        }
        wait(STOP_POLL_MILLIS);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      jobsAwaitingLoans--;
    }
    heapBytes += named ? bytes : 0;
    jobBytes += named ? 0 : bytes;
  }

  void takeBack(long bytes, boolean named) {
    release(0, named ? 0 : bytes, named ? bytes : 0);
  }

  public synchronized boolean hasBackgroundWaiter() {
    return !line.isEmpty() && line.last().background();
  }

  /** Sends the last background job in line away, which frees the thread that it waits on. */
  public synchronized void dismissBackgroundWaiter() {
    if (hasBackgroundWaiter()) {
      line.pollLast();
      notifyAll();
    }
  }

  private boolean isNext(Waiter waiter) {
    return line.headSet(waiter).stream().noneMatch(this::fitsBesideHeaps);
  }

  private boolean fitsBesideHeaps(Waiter waiter) {
    return waiter.bytes() <= budgetBytes - heapBytes;
  }

  private synchronized void release(int freedWorkers, long freedJobBytes, long freedHeapBytes) {
    busyWorkers -= freedWorkers;
    runningJobs -= Integer.signum(freedWorkers);
    jobBytes -= freedJobBytes;
    heapBytes -= freedHeapBytes;
    notifyAll();
  }

  public int workers() {
    return workers;
  }

  public long budgetBytes() {
    return budgetBytes;
  }

  public synchronized int busyWorkers() {
    return busyWorkers;
  }

  public synchronized long usedBytes() {
    return heapBytes + jobBytes;
  }

  synchronized int waiting() {
    return line.size();
  }
}
