package dev.heaplab.service.jobs.run;

import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.service.jobs.pool.Loans;
import dev.heaplab.service.jobs.pool.WorkerPool;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a job on this instance: the work's view of cancellation, progress and records. */
public final class Attempt {
  /** Why an attempt was told to stop. */
  enum Stop {
    CANCELLED,
    TIME_LIMIT,
    SHUTDOWN,
    /** The job is another instance's now, since this one seemed dead or may no longer write. */
    SUPERSEDED
  }

  private final int maxRecords;
  private final BooleanSupplier abandoned;
  private final Loans loans;
  private final List<Object> unsavedRecords = new ArrayList<>();
  private int savedRecords;
  private long droppedRecords;
  private boolean outOfDisk;
  private @Nullable Runnable onStop;
  private volatile @Nullable Stop stop;
  private volatile DoubleSupplier progress = () -> 0;
  private volatile int number;
  private volatile @Nullable Instant beganAt;

  /** Guards the recording of its start against its end. That waits for the database. */
  private final Object starting = new Object();

  private boolean over;
  private volatile Duration timeLimit = Duration.ZERO;
  private volatile long clockStartNanos;

  Attempt(int maxRecords, BooleanSupplier abandoned, WorkerPool pool) {
    this.maxRecords = maxRecords;
    this.abandoned = abandoned;
    loans = pool.lender(false, () -> !isStopped());
  }

  /** For a heap that lasts no longer than this attempt. */
  public Workspace.Lender lender() {
    return loans;
  }

  boolean wasCrowdedOut() {
    return loans.wasCrowdedOut();
  }

  public boolean isStopped() {
    return stop != null;
  }

  /** Sets what tells the work to stop. It is called at once if the attempt is stopped already. */
  public synchronized void onStop(Runnable action) {
    onStop = action;
    if (isStopped()) {
      action.run();
    }
  }

  /** Progress is pulled when someone wants it, so reporting it costs the work nothing. */
  public void progressFrom(DoubleSupplier source) {
    progress = source;
  }

  /** Keeps an immutable record, to be written in a batch by another thread. */
  public synchronized void record(Object record) {
    if (!outOfDisk && savedRecords + unsavedRecords.size() < maxRecords) {
      unsavedRecords.add(record);
    } else {
      droppedRecords++;
    }
  }

  synchronized void stop(Stop reason) {
    if (stop == null) {
      stop = reason;
      if (onStop != null) {
        onStop.run();
      }
    }
  }

  @Nullable Stop stopReason() {
    return stop;
  }

  double progress() {
    return Math.clamp(progress.getAsDouble(), 0, 1);
  }

  /** Counts from 1; it is 0 until the attempt's start has been recorded. */
  int number() {
    return number;
  }

  /** {@code number} is 0 if the start is left to {@link #recordStart}. */
  void begin(int number, Duration timeLimit) {
    this.timeLimit = timeLimit;
    restartTimeLimit();
    this.number = number;
    beganAt = Instant.now();
  }

  Instant beganAt() {
    return Objects.requireNonNull(beganAt);
  }

  /** If the work is under way with no number yet. A job that is refused one has been cancelled. */
  void recordStart(Supplier<Optional<Integer>> start) {
    synchronized (starting) {
      if (beganAt != null && number == 0 && !over) {
        start.get().ifPresentOrElse(given -> number = given, () -> stop(Stop.CANCELLED));
      }
    }
  }

  /** From now on its number stays as it is. */
  void workEnded() {
    synchronized (starting) {
      over = true;
    }
  }

  /** Gives the work its whole time limit again, after a warm-up. */
  public void restartTimeLimit() {
    clockStartNanos = System.nanoTime();
  }

  void stopIfDue() {
    if (abandoned.getAsBoolean()) {
      stop(Stop.CANCELLED);
    } else if (beganAt != null && System.nanoTime() - clockStartNanos > timeLimit.toNanos()) {
      stop(Stop.TIME_LIMIT);
    }
  }

  synchronized RecordBatch unsavedRecords() {
    return new RecordBatch(savedRecords, List.copyOf(unsavedRecords));
  }

  synchronized void saved(RecordBatch batch) {
    unsavedRecords.subList(0, Math.min(unsavedRecords.size(), batch.records().size())).clear();
    savedRecords += batch.records().size();
  }

  /** Keeps no more records, since the disk has no room for them. */
  synchronized void dropUnsavedRecords() {
    outOfDisk = true;
    droppedRecords += unsavedRecords.size();
    unsavedRecords.clear();
  }

  synchronized List<String> warnings() {
    return droppedRecords == 0
        ? List.of()
        : List.of(
            "Only the first %d of %d collection records were kept (%s); the result counts them all"
                .formatted(
                    outOfDisk ? savedRecords : maxRecords,
                    savedRecords + unsavedRecords.size() + droppedRecords,
                    outOfDisk
                        ? "the disk or heaplab.disk-budget was full"
                        : "heaplab.limits.run-records"));
  }

  /** Consecutive records, the first of which has the given ordinal. */
  record RecordBatch(int firstOrdinal, List<Object> records) {}
}
